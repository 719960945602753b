// From what the user gives to a model's settings, and what they are told before it is used.
import path from 'node:path';
import type { Home } from '../platform/home';
import { findProgram, searchPath } from '../platform/programs';
import { ModelRole, ModelUse } from '../protocol';
import { programNamed } from './agent-programs';
import { isBudgeted, isLoopback, nameOf, onThisMachine, secretsOf } from './describe';
import { SUGGESTED } from './ollama';
import { type AgentModel, type Endpoint, type Model, type ModelSettings, readModels } from './settings';

/** Never repeats what it refuses, which may hold a key. */
export function baseUrl(given: string): string {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("A model's URL begins with http:// or https://.");
  if (url.username || url.password || url.search) throw new Error("A model's URL holds no password or query. Give the key by itself.");
  return url.origin + url.pathname.replace(/(\/|\/chat\/completions)*$/, '');
}

/** What is not given stays as it was, except that a key never follows a change of URL. */
export function endpointFor(role: ModelRole, given: Partial<Endpoint>, former?: Model): Endpoint {
  const kept = former?.provider === 'endpoint' ? former : undefined;
  const url = baseUrl(given.url || kept?.url || '');
  const model = given.model?.trim() || kept?.model || (role === 'local' && SUGGESTED);
  const key = given.key?.trim() || (url === kept?.url ? kept.key : undefined);
  if (!model) throw new Error(`The judge at ${new URL(url).host} needs the name of a model.`);
  if (key && /[^!-~]/.test(key)) throw new Error('A key is one word of printable ASCII.');
  return { provider: 'endpoint', url, model, ...(key && { key }) };
}

export function endpointInEnvironment(role: ModelRole): Partial<Endpoint> {
  const [url, model, key] = ['URL', 'MODEL', 'KEY'].map((name) => process.env[`CODEDOUBLE_${role.toUpperCase()}_${name}`] || undefined);
  return { url, model, key };
}

/** What `connect` records. */
export function modelsInEnvironment(home: Home): Pick<ModelSettings, ModelRole> {
  return Object.fromEntries(ModelRole.options.flatMap((role) => {
    const given = endpointInEnvironment(role);
    if (!Object.values(given).some(Boolean)) return [];
    const former = readModels(home)[role];
    return given.url ?? former?.provider === 'endpoint' ? [[role, endpointFor(role, given, former)]] : [];
  }));
}

/** What any program needs to find its keychain and the network. */
const BASICS = /^(PATH|USER|LOGNAME|TMPDIR|XDG_(CONFIG_HOME|RUNTIME_DIR)|DBUS_SESSION_BUS_ADDRESS|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$/i;

export function agentModel(agent: string, model?: string): AgentModel {
  const { login } = programNamed(agent);
  if (!findProgram(agent)) throw new Error(`"${agent}" is not on the PATH.`);
  const needed = Object.entries(process.env)
    .filter((entry): entry is [string, string] => !!entry[1] && (BASICS.test(entry[0]) || login.test(entry[0])));
  const environment = { ...Object.fromEntries(needed), PATH: searchPath().join(path.delimiter) };
  return { provider: 'agent', agent, model: model?.trim() || undefined, environment };
}

/** The second check on findings sends more than a model's set-up has consent for, so it is off until the user switches it on. */
export const findingsUse = ({ findings }: ModelSettings): ModelUse => ModelUse.catch('off').parse(findings);

export function sentForFindings(role: ModelRole, { local }: ModelSettings): string {
  const typed = role === 'local' || !local ? 'what you typed in each turn, and ' : '';
  return `${typed}when you asked for a check${role === 'local' ? ' and the judge gives no answer' : ''}: the agent's answer, your whole request`
    + ' with what you pasted, and the files that it names or that a finding lies in';
}

/** What will be sent, and where. */
export function disclosure(role: ModelRole, model: Model, settings: ModelSettings): string[] {
  const here = onThisMachine(model);
  const screened = role === 'judge' && settings.local !== undefined;
  const judged = screened ? 'the local model flags or that brushes an anchor' : 'is judged';
  const plain = model.provider === 'endpoint' && !isLoopback(model.url) && model.url.startsWith('http:');
  const copied = model.provider === 'agent' ? secretsOf(model).map(([name]) => name) : [];
  return [
    `The ${role} model, ${nameOf(model)}, is ${here ? '' : 'NOT '}on this machine. It will be sent:`,
    `- your prompts and answers${screened ? ' that hold a rule or may lift one' : ''}, with the anchors in force (those of rules files too),`
      + " the end of the agent's last message and some file names;",
    `- for a change that ${judged}: the diff or command, the anchors, your last prompts and the plans that you approved;`,
    `- the diffs and commands of completed actions${screened ? ' that the local model picks' : ''}, to clear todos;`,
    `- at the end of a turn, its whole diff${screened ? ' if the local model flags it' : role === 'local' ? ', if there is also a judge' : ''};`,
    role === 'judge' && '- when you start the evaluator: the spec, and what it observes;',
    `- ${findingsUse(settings) === 'off' ? 'only after "codedouble findings on"' : 'to check findings'}: ${sentForFindings(role, settings)}.`,
    'Secrets are redacted first. Nothing is sent from secret files, or from folders that are switched off.',
    plain && 'The URL is plain http, so all of it travels unencrypted.',
    copied.length > 0 && `${copied.join(' and ')} will be copied from this environment to a file that only you can read.`,
    isBudgeted(model) && `It counts against a budget of ${settings.budget.toLocaleString('en')} tokens a day.`,
  ].filter((line) => line !== false);
}
