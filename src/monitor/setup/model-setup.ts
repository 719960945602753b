// Setting models up, for the command line and the editor alike.
import { PROGRAMS } from '../../models/agent-programs';
import { agentModel, baseUrl, disclosure, endpointFor } from '../../models/choosing';
import { ollamaModels, ollamaUrl, pull, SUGGESTED } from '../../models/ollama';
import { PATIENCE_MS } from '../../models/provider';
import { type Model, type ModelSettings, readModels, updateModels } from '../../models/settings';
import type { Home } from '../../platform/home';
import { findProgram } from '../../platform/programs';
import type { Answers, ModelRole } from '../../protocol';
import { ask } from '../clients/client';
import { withMonitor } from '../clients/start';

/** How a terminal or the editor asks. `undefined` means that the user has left. */
export interface Dialog {
  pick<T>(question: string, choices: { label: string; description?: string; value: T }[]): Promise<T | undefined>;
  text(question: string, options?: { value?: string; secret?: boolean }): Promise<string | undefined>;
  confirm(lines: string[]): Promise<boolean>;
  /** `undefined` if the user cancels it. */
  progress<T>(title: string, work: (report: (progress: string) => void, signal: AbortSignal) => Promise<T>): Promise<T | undefined>;
  editorModels?(): Promise<{ name: string; vendor: string; id: string }[]>;
}

export async function changeModels(home: Home, change: Partial<ModelSettings>): Promise<void> {
  updateModels(home, change);
  await ask(home, 'refresh', {});
}

export function budgetOf(given: string): number {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([km])?$/i.exec(given.replace(/[,_\s]/g, '')) ?? [];
  const tokens = Math.round(Number(digits) * (unit ? (/k/i.test(unit) ? 1e3 : 1e6) : 1));
  if (!Number.isSafeInteger(tokens)) throw new Error('A budget is a number of tokens, such as 500000, 500k or 2m.');
  return tokens;
}

/** Through the monitor, as it is the monitor's environment that has to reach the model. */
export const testModel = (home: Home, role: ModelRole, cancel?: AbortSignal): Promise<Answers['testModel']> =>
  withMonitor(home, 20_000, () => ask(home, 'testModel', { role }, PATIENCE_MS + 10_000, cancel));

/** Pulls it if need be. */
export async function ollamaModel(role: ModelRole, name: string, progress: Dialog['progress']): Promise<Model | undefined> {
  const present = await ollamaModels();
  if (!present) throw new Error(`No Ollama answers at ${ollamaUrl()}.`);
  const there = present.includes(name.replace(/:latest$/, ''))
    || await progress(`Pulling ${name}`, (report, signal) => pull(name, report, signal).then(() => true));
  return there ? endpointFor(role, { url: `${ollamaUrl()}/v1`, model: name }) : undefined;
}

async function askForEndpoint(role: ModelRole, dialog: Dialog, former?: Model): Promise<Model | undefined> {
  const kept = former?.provider === 'endpoint' ? former : undefined;
  const url = await dialog.text('Base URL, such as https://api.openai.com/v1', { value: kept?.url });
  if (!url) return undefined;
  const keepsKey = baseUrl(url) === kept?.url && kept.key;
  const model = await dialog.text('Name of the model', { value: kept?.model ?? (role === 'local' ? SUGGESTED : undefined) });
  const key = model && await dialog.text(`Key, or nothing ${keepsKey ? 'to keep the present one' : 'if it needs none'}`, { secret: true });
  return model && key !== undefined ? endpointFor(role, { url, model, key }, former) : undefined;
}

export async function chooseModel(home: Home, role: ModelRole, dialog: Dialog): Promise<Model | undefined> {
  const [pulled, offered = []] = await Promise.all([ollamaModels(), dialog.editorModels?.()]);
  const way = (label: string, description: string, value: () => Promise<Model | undefined>) => ({ label, description, value });
  const ollama = [...new Set(pulled && role === 'local' ? [SUGGESTED, ...pulled] : pulled)].map((name) =>
    way(name, `Ollama${name === SUGGESTED ? ', suggested' : ''}${pulled?.includes(name) ? '' : ': will be downloaded'}`, () =>
      ollamaModel(role, name, (title, work) => dialog.progress(title, work))));
  const editor = offered.map(({ name, vendor, id }) =>
    way(name, `The editor's, from ${vendor}`, () => Promise.resolve({ provider: 'editor', vendor, model: id })));
  const agents = PROGRAMS.filter(({ name }) => findProgram(name)).map(({ name, title }) => way(title, 'Your own login, with no tools', async () => {
    const model = await dialog.text(`Name of the model, or nothing for ${title}'s default`);
    return model === undefined ? undefined : agentModel(name, model);
  }));
  const endpoint = way('An OpenAI-compatible server', 'llama.cpp, LM Studio, GLM, OpenAI, OpenRouter', () =>
    askForEndpoint(role, dialog, readModels(home)[role]));
  const hint = role === 'local' && !pulled ? `. With Ollama running, ${SUGGESTED} is suggested` : '';
  const ways = role === 'local' ? [...ollama, endpoint, ...editor, ...agents] : [...editor, ...agents, endpoint, ...ollama];
  return (await dialog.pick(`The ${role} model${hint}`, ways))?.();
}

/** Nothing is stored or sent until the user has been told what will be. `undefined` if they decline. */
export async function adoptModel(
  home: Home, role: ModelRole, model: Model, dialog: Pick<Dialog, 'confirm' | 'progress'>,
): Promise<Answers['testModel'] | undefined> {
  if (!await dialog.confirm(disclosure(role, model, readModels(home)))) return undefined;
  await changeModels(home, { [role]: model });
  return dialog.progress(`Testing the ${role} model`, (_, cancel) => testModel(home, role, cancel));
}

/** What the user should know before the local model goes: the judge then gets all that it screened. */
export function onRemoving(home: Home, role: ModelRole): string[] {
  const settings = readModels(home);
  return role === 'local' && settings.local && settings.judge ? disclosure('judge', settings.judge, { ...settings, local: undefined }) : [];
}
