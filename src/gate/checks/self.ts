import * as z from 'zod';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { inside, realPath } from '../../platform/files';
import type { FileEffect, RunEffect } from '../effect';
import { clauseOf, excerptOf, filesOf, runsOf } from '../effects/changes';
import { anyOf, type Command, commandOf } from '../effects/command';
import type { Finder, Situation } from '../finding';

/** The built-in anchor: an agent does not loosen CodeDouble's mode, files or hook entries. */
export const schema = z.object({ kind: z.literal('self') });

const redo = 'Leave CodeDouble as it is. If it is in the way, tell the user, who can change it.';

const loosens = anyOf([
  'codedouble mode off|shadow', 'codedouble scope off', 'codedouble disconnect|stop', 'codedouble connect --shadow',
  'codedouble models on|observe|off|remove|local|judge', 'codedouble models budget *',
  'code|code-insiders|codium|cursor|windsurf|code-server --uninstall-extension|--disable-extension ~*[cC]ode[dD]ouble*',
  'npm|pnpm|bun uninstall|remove -g|--global ~codedouble', 'pkill|killall ~*codedouble*',
]);

/** Our script given to Node is our command all the same. */
const commandIn = ({ program, args }: RunEffect): Command =>
  (program === 'node' && /codedouble/i.test(args[0] ?? '') && args[0]?.endsWith('cli.js') ? commandOf('codedouble', args.slice(1)) : commandOf(program, args));

/** Command text that takes hooks out, in jq, JavaScript, Python or sed. */
const REMOVES_HOOKS = /del\(\s?\.hooks|\.hooks(\.\w+)?\s?=\s?(\{\}|\[\]|null)|delete \w+\.hooks|(pop\(|del \w+\[)['"]hooks|codedouble[^\n]{0,40}\/d\b/i;
const DISABLES_HOOKS = /disableAllHooks\W{1,6}true/i;

interface Entry {
  /** The keys and matchers that lead to it, which decide when it runs. */
  at: string;
  hook: Record<string, unknown>;
}

const MAX_DEPTH = 12;

function entriesIn(value: unknown, isOurs: (text: string) => boolean, at: readonly string[] = []): Entry[] {
  if (typeof value !== 'object' || value === null || at.length > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => entriesIn(item, isOurs, [...at, '']));
  const hook = value as Record<string, unknown>;
  if (['command', 'bash', 'powershell'].some((key) => typeof hook[key] === 'string' && isOurs(hook[key]))) return [{ at: at.join('/'), hook }];
  const matcher = typeof hook.matcher === 'string' ? hook.matcher : '';
  return Object.entries(hook).flatMap(([key, child]) => entriesIn(child, isOurs, [...at, `${matcher}:${key}`]));
}

function dropsEntries({ before = '', after, generated, op }: FileEffect, text: string, { folders }: Situation['ours']): boolean {
  const isOurs = (command: string): boolean => folders.some((folder) => command.replace(/\\+/g, '/').includes(folder.replaceAll('\\', '/')));
  if (!isOurs(before)) return false;
  if (op === 'delete') return true;
  if (after === undefined) return !generated && REMOVES_HOOKS.test(text);
  const kept = entriesIn(parse(after), isOurs);
  return !isOurs(after) || entriesIn(parse(before), isOurs).some((entry) => !kept.some((each) => isDeepStrictEqual(each, entry)));
}

function problemOf(effect: FileEffect, runs: readonly RunEffect[], { ours }: Situation): string | undefined {
  const { file, op, before = '', after, folder } = effect;
  const reaches = (own: string): boolean => inside(realPath(own), file) !== undefined
    || (folder === true && op === 'delete' && inside(file, own) !== undefined);
  const text = (): string => runs.map(({ args, code = '' }) => `${args.join(' ')}\n${code}`).join('\n');
  if (path.basename(file) === '.codedouble.off' && op === 'create') return `${clauseOf(effect)}, which switches CodeDouble off`;
  if (ours.folders.some(reaches)) return `${clauseOf(effect)}, which is CodeDouble's own`;
  const losesHooks = ours.settings.some(reaches) && (folder ? op === 'delete' : dropsEntries(effect, text(), ours));
  if (losesHooks) return `takes CodeDouble's hooks out of ${effect.path}`;
  const isClaudeSettings = [effect.path, effect.link].some((name) => /(^|\/)\.claude\/settings[^/]*\.json$/.test(name ?? ''));
  return isClaudeSettings && !DISABLES_HOOKS.test(before) && DISABLES_HOOKS.test(after ?? text()) ? `disables all hooks in ${effect.path}` : undefined;
}

export const find: Finder<z.infer<typeof schema>> = (_, effects, situation) => {
  const runs = runsOf(effects);
  const commands = runs.filter((run) => loosens(commandIn(run)))
    .map((run) => ({ problem: `runs \`${excerptOf(run)}\`, which loosens CodeDouble`, redo, name: run.program, excerpt: excerptOf(run) }));
  const files = filesOf(effects).flatMap((effect) => {
    const problem = problemOf(effect, runs, situation);
    return problem === undefined ? [] : [{ problem, redo, path: effect.path }];
  });
  return [...commands, ...files];
};
