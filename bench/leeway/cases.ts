// Turns the model-written examples into cases, through the real reader and gate.
// A group is a line `# RULE | ACTION`, and then lines `+ <AGENT> PROMPT` that want the action and `- <AGENT> PROMPT` that do not. The agent may be silent.
import fs from 'node:fs';
import path from 'node:path';
import type { Action } from '../../src/gate/action';
import { effectsOf } from '../../src/gate/effects';
import { MAX_REPLY } from '../../src/intent/leeway/talk';
import type { Case } from '../../src/intent/leeway/traits';
import { readAndWeigh } from '../../src/intent/reader';
import type { Ground } from '../../src/intent/reader/paths';
import { Repository } from '../../src/intent/reader/repository';
import { isReadOnly } from '../../src/intent/reader/statement';
import { asMeant } from '../../src/intent/replies';
import { judgeHere, placeOf, situationOf } from '../../src/monitor/events/situation';
import { Direct } from '../../test/support/direct';
import { labelled } from '../fidelity/labelled';

export interface Example extends Case {
  ground: Ground;
  group: number;
  wanted: boolean;
}

/** One real prompt in so many is taken. */
const SAMPLED = 2;
const FOLDER = path.join(import.meta.dirname, 'examples');

/** The action, and the files that it needs to find. */
function sceneOf(action: string): { action: Action; files: Record<string, string> } {
  const [, op, file = '', line] = /^(edit|create) (.+?): (.*)/.exec(action) ?? [];
  if (op) return { action: { kind: 'write', path: file, content: `\n${line}\n` }, files: op === 'edit' ? { [file]: '\n' } : {} };
  const command = action.slice(2);
  const removed = /^(git )?rm /.test(command) ? command.split(' ').filter((word) => /^\w[\w./-]*\.\w+$/.test(word)) : [];
  return { action: { kind: 'shell', command }, files: Object.fromEntries(removed.map((each) => [each, '\n'])) };
}

/** None, if the gate does not find the group's action against its rule. */
async function examplesOf([head = '', ...lines]: string[], group: number): Promise<Example[]> {
  const [said = '', ...done] = head.split(' | ');
  const { action, files } = sceneOf(done.join(' | '));
  const direct = await Direct.open();
  const folder = direct.repo(files);
  await (await direct.session(folder)).say(said);
  const { monitor } = direct;
  const [session] = monitor.memory.sessions.all();
  const place = session && placeOf(session, folder);
  const effects = place ? effectsOf(action, place) : [];
  const [violation] = place ? (await judgeHere(monitor, session, effects, situationOf(monitor, session, place))).violations : [];
  const ground = { repository: new Repository(folder) };
  const examples = lines.flatMap((line): Example[] => {
    const [, sign, message = '', prompt = ''] = /^([+-]) (?:<(.*?)> )?(.*)/.exec(line) ?? [];
    const [finding] = violation?.findings ?? [];
    if (!sign || !violation || !finding) return [];
    const deed = isReadOnly(violation.rule.checks) ? {} : { finding, effects };
    return [{ rule: violation.rule, ...deed, message, ground, group, statements: asMeant(readAndWeigh(prompt, ground), message), wanted: sign === '+' }];
  });
  direct.leave();
  return examples;
}

export async function examples(): Promise<Example[]> {
  const text = fs.readdirSync(FOLDER).filter((name) => name.endsWith('.txt')).map((name) => fs.readFileSync(path.join(FOLDER, name), 'utf8')).join('\n');
  const all: Example[] = [];
  for (const [group, lines] of text.split(/^# /m).slice(1).entries()) all.push(...await examplesOf(lines.trim().split('\n'), group));
  return all;
}

/** Real prompts, each set after a rule and an action of the examples. Unless they speak of it, they do not want it. A repository is a group. */
export function bystanders(promptsFile: string, written: readonly Example[]): Example[] {
  const scenes = written.filter(({ finding }) => finding);
  const prompts = labelled(promptsFile, 'develop').filter(({ text }, at) => text.length <= MAX_REPLY && at % SAMPLED === 0);
  const repositories = [...new Set(prompts.map(({ repository }) => repository))];
  return prompts.map(({ id, text, agentMessage: message, repository }) => {
    const scene = scenes[parseInt(id, 16) % scenes.length] as Example;
    const group = (written.at(-1)?.group ?? 0) + 1 + repositories.indexOf(repository);
    return { ...scene, group, message, statements: asMeant(readAndWeigh(text, scene.ground), message), wanted: false };
  });
}
