import { text } from 'node:stream/consumers';
import { Argument, type Command, Option } from 'commander';
import { PROGRAMS } from '../../models/agent-programs';
import { agentModel, baseUrl, endpointFor, endpointInEnvironment } from '../../models/choosing';
import { Ledger } from '../../models/ledger';
import { SUGGESTED } from '../../models/ollama';
import { type Model, readModels } from '../../models/settings';
import { adoptModel, budgetOf, changeModels, chooseModel, type Dialog, ollamaModel, onRemoving, testModel } from '../../monitor/setup/model-setup';
import { type Answers, ModelRole, type ModelsView, ModelUse } from '../../protocol';
import { MODEL_USES } from '../../wording/setup';
import { modelLines, spendingLines } from '../model-lines';
import { examples, mayAsk, print, show } from '../output';
import { watched } from '../progress';
import { home } from '../request';
import { terminal } from '../terminal';

interface Flags {
  url?: string;
  model?: string;
  keyStdin?: boolean;
  ollama?: boolean;
  agent?: string;
}

export const modelsNow = (): ModelsView => new Ledger(home).view(readModels(home));

const showChanged = (lines: string[]): void => show(modelsNow(), () => lines);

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
  const asks = Object.keys(flags).every((flag) => flag === 'json');
  if (asks && !mayAsk()) throw new Error('Give --url, --ollama or --agent.');
  const model = await (asks ? chooseModel(home, role, terminal) : fromFlags(role, flags));
  const result = model && await adoptModel(home, role, model, asks ? terminal : unasked);
  if (result?.works === false) throw new Error(`${result.said} It stays set until you change or remove it.`);
  showChanged([result?.said ?? 'Nothing was changed.']);
}

export function define(models: Command): void {
  models.description('show, set up and test the optional models: a small local one that screens, and a judge for rules that take judgement')
    .addHelpText('after', examples(
      'codedouble models local --ollama', 'codedouble models judge --agent claude', 'codedouble models judge --url URL --model NAME --key-stdin',
    ))
    .action(() => show(modelsNow(), (view) => (view.models.length > 0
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
    .addArgument(new Argument('[role]', 'by default, each that is set').choices(ModelRole.options))
    .action(async (named?: ModelRole) => {
      const roles = named ? [named] : modelsNow().models.map(({ role }) => role);
      if (roles.length === 0) throw new Error('No model is set. `codedouble models judge` sets one.');
      const results: (Answers['testModel'] & { role: ModelRole })[] = [];
      for (const role of roles) results.push({ role, ...await watched(`Testing the ${role} model`, () => testModel(home, role)) });
      const failed = results.filter(({ works }) => !works);
      const passed = results.filter(({ works }) => works).map(({ said }) => said);
      show(results, () => passed);
      if (failed.length > 0) throw new Error(failed.map(({ said }) => said).join(' '));
    });

  models.command('remove').description('forget a model and its key').addArgument(new Argument('<role>', 'which model').choices(ModelRole.options))
    .action(async (role: ModelRole) => {
      const consequence = onRemoving(home, role);
      await changeModels(home, { [role]: undefined });
      showChanged([`No ${role} model is set.`, ...consequence]);
    });

  for (const use of ModelUse.options) {
    models.command(use).description(MODEL_USES[use]).action(async () => {
      await changeModels(home, { use });
      showChanged([`Models: ${use}`]);
    });
  }

  models.command('budget').description('show or set the tokens a day for models that cost money or leave this machine')
    .argument('[tokens]', 'such as 500k')
    .action(async (tokens?: string) => {
      if (tokens !== undefined) await changeModels(home, { budget: budgetOf(tokens) });
      showChanged([`${readModels(home).budget} tokens a day`]);
    });
}
