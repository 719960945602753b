import { text } from 'node:stream/consumers';
import { Argument, type Command, Option } from 'commander';
import { modelLine, MODEL_USES, spendingLine } from '../wording/setup';
import { PROGRAMS } from '../models/agent-programs';
import { agentModel, baseUrl, endpointFor, endpointInEnvironment } from '../models/choosing';
import { Ledger } from '../models/ledger';
import { SUGGESTED } from '../models/ollama';
import { type Model, readModels } from '../models/settings';
import { adoptModel, budgetOf, changeModels, chooseModel, type Dialog, ollamaModel, onRemoving, testModel } from '../monitor/model-setup';
import { count } from '../platform/text';
import { type Answers, ModelRole, type ModelsView, ModelUse } from '../protocol';
import { terminal } from './models-terminal';
import { home, print, show } from './output';

interface Flags {
  url?: string;
  model?: string;
  keyStdin?: boolean;
  ollama?: boolean;
  agent?: string;
}

export const modelsNow = (): ModelsView => new Ledger(home).view(readModels(home));

export const modelLines = (view?: ModelsView): string[] =>
  (view?.models.length ? [`Models: ${view.use}. ${spendingLine(view)}`, ...view.models.map((model) => `  ${modelLine(model)}`)] : []);

export const spendingLines = (view?: ModelsView): string[] =>
  view?.spending.map(({ role, purpose, calls, tokens }) => `  Today's ${purpose} (${role}): ${count(calls, 'call')}, ${count(tokens, 'token')}`) ?? [];

/** Flags are the user's answer, so they are told and not asked. */
const unasked: Pick<Dialog, 'confirm' | 'progress'> = { ...terminal, confirm: (lines) => (print(lines), Promise.resolve(true)) };

async function fromFlags(role: ModelRole, { url, model, keyStdin, ollama, agent }: Flags): Promise<Model | undefined> {
  if (agent) return agentModel(agent, model);
  if (ollama) return ollamaModel(role, model ?? SUGGESTED, unasked.progress);
  const former = readModels(home)[role];
  if (!url && model && !keyStdin && former?.provider === 'agent') return { ...former, model };
  const address = url ?? (former?.provider === 'endpoint' ? former.url : undefined);
  if (!address) throw new Error('Give --url, --ollama or --agent.');
  const given = endpointInEnvironment(role);
  // A key that the environment pairs with another URL is not for this one.
  const inherited = !given.url || baseUrl(given.url) === baseUrl(address) ? given.key : undefined;
  const key = !keyStdin ? inherited : process.stdin.isTTY ? await terminal.text('Key', { secret: true }) : await text(process.stdin);
  if (keyStdin && !key?.trim()) throw new Error('Standard input held no key.');
  return endpointFor(role, { url: address, model, key }, former);
}

async function setUp(role: ModelRole, flags: Flags): Promise<void> {
  const asks = Object.keys(flags).length === 0;
  if (asks && !process.stdin.isTTY) throw new Error('Give --url, --ollama or --agent.');
  const model = await (asks ? chooseModel(home, role, terminal) : fromFlags(role, flags));
  const result = model && await adoptModel(home, role, model, asks ? terminal : unasked);
  if (result?.works === false) throw new Error(`${result.said} It stays set until you change or remove it.`);
  print(result?.said ?? 'Nothing was changed.');
}

export function addModelsCommand(program: Command): void {
  const models = program.command('models').description('show, set up and test the optional models').option('--json', 'print JSON')
    .action((options: { json?: boolean }) => show(modelsNow(), options, (view) => (view.models.length > 0
      ? [...modelLines(view), ...spendingLines(view)]
      : 'No model is set, and none is needed for exact checks. To add one: codedouble models local, or codedouble models judge.')));

  for (const role of ModelRole.options) {
    models.command(role).description(`set up the ${role} model; with no flags, by questions at a terminal`)
      .option('--url <url>', `the base URL of an OpenAI-compatible server; its key comes from CODEDOUBLE_${role.toUpperCase()}_KEY or --key-stdin`)
      .option('--model <name>', "the model's name")
      .option('--key-stdin', 'read the key from standard input')
      .addOption(new Option('--ollama', `use the running Ollama, and pull the model if need be (${SUGGESTED} by default)`)
        .conflicts(['url', 'keyStdin']))
      .addOption(new Option('--agent <name>', "use an agent's command line, with your login")
        .choices(PROGRAMS.map(({ name }) => name)).conflicts(['url', 'keyStdin', 'ollama']))
      .action((flags: Flags) => setUp(role, flags));
  }

  models.command('test').description('ask each model one question that holds nothing of yours')
    .addArgument(new Argument('[role]').choices(ModelRole.options))
    .action(async (named?: ModelRole) => {
      const roles = named ? [named] : modelsNow().models.map(({ role }) => role);
      if (roles.length === 0) throw new Error('No model is set.');
      const results: (Answers['testModel'] & { role: ModelRole })[] = [];
      for (const role of roles) results.push({ role, ...await testModel(home, role) });
      const failed = results.filter(({ works }) => !works);
      const passed = results.filter(({ works }) => works).map(({ said }) => said);
      if (models.opts().json || passed.length > 0) show(results, models.opts(), () => passed);
      if (failed.length > 0) throw new Error(failed.map(({ said }) => said).join(' '));
    });

  models.command('remove').description('forget a model and its key').addArgument(new Argument('<role>').choices(ModelRole.options))
    .action(async (role: ModelRole) => {
      const consequence = onRemoving(home, role);
      await changeModels(home, { [role]: undefined });
      print([`No ${role} model is set.`, ...consequence]);
    });

  for (const use of ModelUse.options) {
    models.command(use).description(MODEL_USES[use]).action(async () => {
      await changeModels(home, { use });
      print(`Models: ${use}`);
    });
  }

  models.command('budget').description('show or set the tokens a day for models that cost money or leave this machine')
    .argument('[tokens]', 'such as 500k')
    .action(async (tokens?: string) => {
      if (tokens !== undefined) await changeModels(home, { budget: budgetOf(tokens) });
      print(`${readModels(home).budget} tokens a day`);
    });
}
