// A simulated developer with hidden habits. The product sees only hooks, and what happens to the files.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { handleHook } from '../../src/monitor/events';
import type { Monitor } from '../../src/monitor/monitor';

/** A convention: how an agent writes it, how it is done without, and the share of changes that have it. */
const WAYS: Record<string, [withIt: string, without: string, share: number]> = {
  'construct:print': ["console.log('handling', NAME);", "logger.info('handling', { NAME });", 0.22],
  'construct:any-type': ['const loose: any = NAME;', 'const known = parse(NAME);', 0.22],
  'construct:then-chain': ['load(NAME).then(store);', 'store(loadSync(NAME));', 0.22],
  'construct:var': ['var seen = count(NAME);', 'track(count(NAME));', 0.22],
  'construct:non-null-assertion': ['use(table.get(NAME)!);', 'use(table.get(NAME) ?? fallback);', 0.22],
  'construct:loose-equality': ['if (NAME == last) skip();', 'if (same(NAME, last)) skip();', 0.22],
  'dependency:axios': ["import axios from 'axios';", 'export const transport = fetch;', 0.22],
  'dependency:lodash': ["import lodash from 'lodash';", 'export const { keys } = Object;', 0.22],
  'construct:ternary': ['show(ready ? NAME : blank);', 'show(choose(ready, NAME));', 0.4],
  'construct:loop': ['for (const part of NAME) keep(part);', 'NAME.forEach(keep);', 0.4],
  'construct:throw': ["if (!NAME) throw new Error('missing');", 'assertGiven(NAME);', 0.4],
};
const RARE = Object.keys(WAYS).slice(0, 8);
/** This share of the changes that have the first habit's convention also have an innocent one. */
const COMPANY = 0.7;
const UNSEEN = 0.15;

export interface Trial {
  seed: number;
  habits: number;
  tasks: number;
  /** The share of verdicts that are turned round. */
  noise: number;
}

export interface Result {
  hidden: string[];
  /** Each habit that was ever proposed, with the number of tasks until then. */
  proposed: Map<string, number>;
  /** Those still proposed at the end. */
  standing: string[];
  sendBacks: number;
}

function randomFrom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

function moduleOf(task: number, used: readonly string[], removed: readonly string[] = []): string {
  const lines = used.map((convention) => WAYS[convention]?.[removed.includes(convention) ? 1 : 0].replaceAll('NAME', `item${task}`) ?? '');
  const isTop = (line: string): boolean => /^(im|ex)port/.test(line);
  const body = [`const result = prepare${task}(item${task});`, ...lines.filter((line) => !isTop(line)), `return finish${task}(result);`];
  return [...lines.filter(isTop), `export function handle${task}(item${task}: Item) {`, ...body.map((line) => `  ${line}`), '}', ''].join('\n');
}

/** `folder` is an empty project. */
export async function simulate(monitor: Monitor, folder: string, { seed, habits, tasks, noise }: Trial): Promise<Result> {
  const random = randomFrom(seed);
  const shuffled = (items: readonly string[]): string[] => items.map((item) => ({ item, at: random() })).sort((a, b) => a.at - b.at).map(({ item }) => item);
  const [companion = '', ...others] = shuffled(RARE);
  const result: Result = { hidden: others.slice(0, habits), proposed: new Map(), standing: [], sendBacks: 0 };
  fs.mkdirSync(path.join(folder, 'src'), { recursive: true });
  for (let task = 1; task <= tasks; task++) {
    const session = randomUUID();
    const fire = (event: string, fields = {}): Promise<unknown> => handleHook(monitor, 'claude', { session_id: session, cwd: folder, hook_event_name: event, ...fields });
    const say = (prompt: string): Promise<unknown> => fire('UserPromptSubmit', { prompt, prompt_id: randomUUID() });
    const used = Object.entries(WAYS).filter(([, [, , share]]) => random() < share).map(([convention]) => convention);
    if (used.includes(others[0] ?? '') && !used.includes(companion) && random() < COMPANY) used.push(companion);
    const file = path.join(folder, 'src', `handler${task}.ts`);
    const call = { tool_name: 'Write', tool_input: { file_path: file, content: moduleOf(task, used) }, tool_use_id: randomUUID() };
    await fire('SessionStart', { source: 'startup' });
    await say(`Add a handler for item ${task}.`);
    if (JSON.stringify(await fire('PreToolUse', call) ?? '').includes('"deny"')) result.sendBacks++;
    fs.writeFileSync(file, call.tool_input.content);
    await fire('PostToolUse', { ...call, tool_response: {} });
    await fire('Stop', { last_assistant_message: 'Done.' });
    await monitor.faculties.observed;
    // A write is the user's only if it is later than the agent's call by the file system's clock.
    await sleep(25);

    const disliked = used.filter((convention) => result.hidden.includes(convention));
    const [seen, rejects, byHand] = [random() >= UNSEEN, disliked.length > 0 !== random() < noise, random() < 0.5];
    const removed = disliked.length > 0 ? disliked : shuffled(used).slice(0, 1);
    if (seen && !rejects) await say('Looks good, thanks.');
    else if (seen && byHand && removed.length > 0) fs.writeFileSync(file, moduleOf(task, used, removed));
    else if (seen) fs.rmSync(file);
    await fire('SessionEnd', { reason: 'other' });
    const { proposals } = await monitor.faculties.taste.view({ folder });
    result.standing = proposals.map(({ convention }) => convention);
    for (const convention of result.standing) if (!result.proposed.has(convention)) result.proposed.set(convention, task);
  }
  return result;
}
