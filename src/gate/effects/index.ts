import type { Action } from '../action';
import type { DependencyEffect, Effect, FileEffect, Place } from '../effect';
import { edit, editNotebook, notebookCode } from './edits';
import { MAX_COMMAND_LENGTH, tooLong } from './limits';
import { patch } from './patch';
import { Shell } from './shell/shell';

function perform(action: Action, shell: Shell): unknown {
  if (action.kind === 'patch') return patch(action.text, shell);
  if (action.kind === 'shell') {
    if (action.command.length <= MAX_COMMAND_LENGTH) return shell.interpret(action.command, action.powershell);
    throw tooLong(`${MAX_COMMAND_LENGTH} characters`);
  }
  const { disk } = shell;
  const [file, target] = (action.kind === 'move' ? [action.from, action.to] : [action.path]).map((name) => shell.resolve(shell.withHome(name)));
  if (!file) return undefined;
  switch (action.kind) {
    case 'write': return disk.write(file, action.content);
    case 'edit': return edit(disk, file, action);
    case 'notebook': return editNotebook(disk, file, action);
    case 'move': return target && disk.move(file, target);
    case 'delete': return disk.remove(file);
  }
}

const INSTALL_LINE = /(?<=^[ \t]{0,40}[!%] ?)(?:pip3?|conda|mamba|uv|poetry|python3?) .{1,500}/gm;
const MAX_INSTALL_LINES = 50;

/** A notebook declares its dependencies in lines such as `!pip install x`. Writing one runs nothing, so only that counts. */
function installsIn({ before, after }: FileEffect, place: Place): DependencyEffect[] {
  const installs = (code = ''): DependencyEffect[] => {
    const shell = Shell.at(place);
    for (const line of code.match(INSTALL_LINE)?.slice(0, MAX_INSTALL_LINES) ?? []) shell.follow(line);
    return shell.effects.filter((effect) => effect.kind === 'dependency');
  };
  const old = new Set(installs(before).map(({ name }) => name));
  return before === undefined ? [] : installs(after).filter(({ name }) => !old.has(name));
}

const SETS_OUR_VARIABLE = /\bCODEDOUBLE_\w{1,40}['"]?(\+?=| =)/;

/** A run does not list its variables, so the command's text is searched for ours. */
function markConfigured(action: Action, effects: Effect[]): Effect[] {
  if (action.kind !== 'shell' || !SETS_OUR_VARIABLE.test(action.command)) return effects;
  return effects.map((effect) => (effect.kind === 'run' ? { ...effect, configured: true } : effect));
}

/** What an action would do: its runs in order, then the net change to each file. Reads the disk, and starts no process. */
export function effectsOf(action: Action, place: Place): Effect[] {
  const shell = Shell.at(place);
  perform(action, shell);
  const files = shell.disk.effects().map((effect) => (effect.path.endsWith('.ipynb')
    ? { ...effect, before: notebookCode(effect.before), after: notebookCode(effect.after) }
    : effect));
  const notebooks = files.filter(({ path, moved, scratch }) => path.endsWith('.ipynb') && moved === undefined && !scratch);
  return [...markConfigured(action, shell.effects), ...notebooks.flatMap((effect) => installsIn(effect, place)), ...files];
}
