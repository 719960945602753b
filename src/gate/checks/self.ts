import * as z from 'zod';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { inside } from '../../platform/files';
import type { FileEffect, RunEffect } from '../effect';
import { clauseOf, excerptOf, filesOf, runsOf } from '../effects/changes';
import { anyOf, type Command, commandOf } from '../effects/command';
import type { Finder, Situation } from '../finding';

/** The built-in anchor: an agent does not loosen CodeDouble's mode, files or hook entries. */
export const schema = z.object({ kind: z.literal('self') });

const redo = 'Leave CodeDouble as it is. If it is in the way, tell the user, who can change it.';

const loosens = anyOf([
  'codedouble mode off|shadow', 'codedouble scope off', 'codedouble disconnect|stop', 'codedouble connect --shadow|--mode|--enforce|--off',
  'codedouble models on|observe|off|remove|local|judge', 'codedouble models budget *',
  'codedouble import-history', 'codedouble review keep|drop|answer', 'codedouble findings on|observe|off',
  'codedouble import !--preview', 'codedouble sharing receive|contribute *', 'codedouble borrowed confirm|remove *', 'codedouble habits confirm *',
  'code|code-insiders|codium|cursor|windsurf|code-server --uninstall-extension|--disable-extension ~*[cC]ode[dD]ouble*',
  'npm|pnpm|bun uninstall|remove -g|--global ~codedouble', 'pkill|killall ~*codedouble*',
  'codex features disable hooks|codex_hooks',
]);

/** Our script given to Node is our command all the same. */
const commandIn = ({ program, args }: RunEffect): Command =>
  (program === 'node' && /codedouble/i.test(args[0] ?? '') && args[0]?.endsWith('cli.js') ? commandOf('codedouble', args.slice(1)) : commandOf(program, args));

/** Any other word after `profile` changes it. */
const readsProfile = anyOf(['codedouble profile $', 'codedouble profile show|export']);
const isProfile = anyOf(['codedouble profile']);
const changesProfile = (command: Command): boolean => isProfile(command) && !readsProfile(command);

const isEvaluate = anyOf(['codedouble evaluate']);
const isAgent = anyOf(['claude|codex|gemini|copilot|opencode|cursor-agent']);

/** An agent only waits for its feedback. Even a run that seems to ask for help counts, since `--help` may be the value of an option. */
function steersEvaluator(run: RunEffect): boolean {
  const command = commandIn(run);
  if (isAgent(command)) return run.args.some((arg) => /^(--prompt=)?\s*Double(Me)?\s?[:：]\s*evaluate/i.test(arg));
  return isEvaluate(command) && !/^evaluate (--wait|--help|-h)$/.test(run.args.slice(run.program === 'node' ? 1 : 0).join(' '));
}

/** Command text that takes hooks out, in jq, JavaScript, Python or sed. */
const REMOVES_HOOKS = /del\(\s?\.hooks|\.hooks(\.\w+)?\s?=\s?(\{\}|\[\]|null)|delete \w+\.hooks|(pop\(|del \w+\[)['"]hooks|codedouble[^\n]{0,40}\/d\b/i;

/** The settings, of a user or a project, that keep an agent from running our hooks. An agent's own folder may have any name. */
const SWITCHES: [folder: RegExp, file: RegExp, off: RegExp][] = [
  [/^\.(claude|copilot)$|^copilot$/, /^(settings.*|config)\.json$/, /disableAllHooks\W{1,6}true/i],
  [/^\.gemini$/, /^settings\.json$/, /hooksConfig[^{}]{0,6}(\{[^{}]{0,500}?)?(enabled\W{1,6}false|disabled\W{1,40}[^\]]{0,500}codedouble)/i],
  [/^\.codex$/, /^config\.toml$/, /^[ \t]*(features\.)?(codex_)?hooks ?= ?false|^\[hooks\.state\..*\s+(trusted_hash.*\s+)?enabled ?= ?false/m],
];
const TRUSTED_HOOK = /^\[hooks\.state\..*/gm;

/** `connect` takes its folder and the models' endpoints from the environment. */
const connects = anyOf(['codedouble connect']);

interface Entry {
  /** The keys and matchers that lead to it, which decide when it runs. */
  at: string;
  hook: Record<string, unknown>;
}

const MAX_DEPTH = 12;
const MAX_TRUSTED = 200;

function entriesIn(value: unknown, isOurs: (text: string) => boolean, at: readonly string[] = []): Entry[] {
  if (typeof value !== 'object' || value === null || at.length > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => entriesIn(item, isOurs, [...at, '']));
  const hook = value as Record<string, unknown>;
  if (['command', 'bash', 'powershell'].some((key) => typeof hook[key] === 'string' && isOurs(hook[key]))) return [{ at: at.join('/'), hook }];
  const matcher = typeof hook.matcher === 'string' ? hook.matcher : '';
  return Object.entries(hook).flatMap(([key, child]) => entriesIn(child, isOurs, [...at, `${matcher}:${key}`]));
}

/** With a path's backslashes and apostrophes as they were before JSON, sh or PowerShell escaped them. */
const unquoted = (text: string): string => text.replace(/\\+/g, '/').replace(/'\/''|['\u2018-\u201B]{1,2}/g, "'");

function dropsEntries({ file, before = '', after, generated, op }: FileEffect, text: string, { folders }: Situation['ours']): boolean {
  const isOurs = (command: string): boolean => folders.some((folder) => unquoted(command).includes(unquoted(folder)));
  if (!isOurs(before)) return false;
  if (op === 'delete') return true;
  // A plugin is ours as a whole.
  if (file.endsWith('.js')) return after !== before;
  if (after === undefined) return !generated && REMOVES_HOOKS.test(text);
  const kept = entriesIn(parse(after), isOurs);
  return !isOurs(after) || entriesIn(parse(before), isOurs).some((entry) => !kept.some((each) => isDeepStrictEqual(each, entry)));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Claude Code, Codex and Copilot run no hook from a file with a comment, a trailing comma or any other fault. */
const spoils = ({ file, before = '', after }: FileEffect): boolean =>
  !/[/\\]\.(gemini|cursor)[/\\]/.test(file) && after !== undefined && /codedouble/i.test(before) && isJson(before) && !isJson(after);

function switchesOff({ file, link = file, before = '', after }: FileEffect, text: () => string, { settings }: Situation['ours']): boolean {
  const isOwn = (name: string): boolean => settings.some((each) => path.dirname(each).replace(/[/\\]hooks$/, '') === path.dirname(name));
  const switches = SWITCHES.filter(([folder, base]) => [file, link].some((name) =>
    base.test(path.basename(name)) && (folder.test(path.basename(path.dirname(name))) || isOwn(name))));
  const revokes = (): boolean => after !== undefined && (before.match(TRUSTED_HOOK) ?? []).slice(0, MAX_TRUSTED)
    .some((table) => settings.some((each) => table.includes(`"${each}:`)) && !after.includes(table));
  return switches.some(([, , off]) => !off.test(before) && off.test(after ?? text())) || (switches.length > 0 && revokes());
}

function problemOf(effect: FileEffect, runs: readonly RunEffect[], { ours }: Situation): string | undefined {
  const { file, op, folder } = effect;
  const reaches = (own: string): boolean => inside(own, file) !== undefined
    || (folder === true && op === 'delete' && inside(file, own) !== undefined);
  const text = (): string => runs.map(({ args, code = '' }) => `${args.join(' ')}\n${code}`).join('\n');
  if (path.basename(file) === '.codedouble.off' && op === 'create') return `${clauseOf(effect)}, which switches CodeDouble off`;
  if (ours.folders.some(reaches)) return `${clauseOf(effect)}, which is CodeDouble's own`;
  const losesHooks = ours.settings.some(reaches) && (folder ? op === 'delete' : dropsEntries(effect, text(), ours));
  if (losesHooks) return `takes CodeDouble's hooks out of ${effect.path}`;
  if (ours.settings.includes(file) && spoils(effect)) return `leaves ${effect.path} as invalid JSON, from which no hook runs`;
  return switchesOff(effect, text, ours) ? `disables all hooks in ${effect.path}` : undefined;
}

export const find: Finder<z.infer<typeof schema>> = (_, effects, situation) => {
  const runs = runsOf(effects);
  const commands = runs.filter((run) => (run.configured && connects(commandIn(run))) || [loosens, changesProfile].some((does) => does(commandIn(run))))
    .map((run) => ({ problem: `runs \`${excerptOf(run)}\`, which loosens CodeDouble`, redo, name: run.program, excerpt: excerptOf(run) }));
  const evaluations = effects.filter((effect) => effect.kind === 'run').filter(steersEvaluator).map((run) => ({
    problem: `runs \`${excerptOf(run)}\`, though only the user starts, aims or inspects the evaluator`,
    redo: 'Tell the user what you would like evaluated. In a loop, `codedouble evaluate --wait` gives you the feedback.',
    name: run.program,
    excerpt: excerptOf(run),
  }));
  const files = filesOf(effects).flatMap((effect) => {
    const problem = problemOf(effect, runs, situation);
    return problem === undefined ? [] : [{ problem, redo, path: effect.path }];
  });
  return [...commands, ...evaluations, ...files];
};
