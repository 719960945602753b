// Fills a home with the store of a month's heavy use, for whatever is measured at that size.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Conversation, type User } from '../test/support/user';

const SEGMENT_EVENTS = 500;
const SESSION_EVENTS = 200;
/** These yield as many precedents as a project keeps. The older events are added afterwards, as if reflected on long ago. */
const REFLECTED_EVENTS = 12_000;
const SPAN_MS = 25 * 24 * 3600_000;
const RULES = [(n: number) => `Never touch area${n}/.`, (n: number) => `Never use the legacy-${n} package.`, (n: number) => `Never call \`oldCall${n}()\`.`];

const sessionOf = (seq: number): string => `earlier-${Math.ceil(seq / SESSION_EVENTS)}`;

/** Real code and prose, since text that repeats would compress far better than a user's. */
function textFrom(folder: string): (length: number) => string {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(ts|md)$/.test(name)).sort();
  const text = names.map((name) => fs.readFileSync(path.join(folder, name), 'utf8')).join('');
  let at = 0;
  return (length) => text.slice((at = (at + 7919) % (text.length - length)), at + length);
}

/** A turn is a prompt, four edits, five commands and the agent's answer: about 800 bytes to an event. */
function* turns(): Generator<{ kind: string; data: object }, never> {
  const [code, prose] = [textFrom('src'), textFrom('docs')];
  for (let turn = 0; ; turn++) {
    yield { kind: 'prompt', data: { text: prose(300) } };
    for (let step = 0; step < 9; step++) {
      const call = randomUUID();
      const diff = `@@ -1,2 +1,9 @@\n-${code(80).replaceAll('\n', '\n-')}\n+${code(900).replaceAll('\n', '\n+')}`;
      const edit = { tool: 'Edit', files: [{ op: 'change', path: `src/part${(turn * 4 + step) % 700}.ts`, diff }] };
      yield { kind: 'before-tool', data: { call, ...(step < 4 ? edit : { tool: 'Bash', command: `npm test -- part${turn % 700}`, files: [] }) } };
      yield { kind: 'after-tool', data: { call, failed: false, interrupted: false, output: step < 4 ? undefined : code(900) } };
    }
    yield { kind: 'stop', data: { text: prose(1200) } };
  }
}

/** Hooks would take hours to log so many, so they are written as docs/formats.md describes them. */
function writeEvents(user: User, project: string, first: number, last: number, total: number): void {
  const [source, now] = [turns(), Date.now()];
  fs.mkdirSync(path.join(user.folder, 'journal'), { recursive: true, mode: 0o700 });
  for (let start = first; start <= last; start += SEGMENT_EVENTS) {
    const lines = Array.from({ length: Math.min(SEGMENT_EVENTS, last - start + 1) }, (_, index) => {
      const seq = start + index;
      const at = Math.round(now - SPAN_MS * (1 - seq / total));
      return `${JSON.stringify({ at, session: `claude:${sessionOf(seq)}`, project, ...source.next().value, seq })}\n`;
    });
    fs.writeFileSync(path.join(user.folder, 'journal', `events-${start}.jsonl`), lines.join(''), { mode: 0o600 });
  }
}

/** `user` is connected and has no store yet. The anchors are all in force in `project`. It leaves no monitor running. */
export async function fillStore(user: User, project: string, { events, anchors } = { events: 100_000, anchors: 500 }): Promise<void> {
  const older = Math.max(0, Math.floor((events - REFLECTED_EVENTS) / SEGMENT_EVENTS)) * SEGMENT_EVENTS;
  writeEvents(user, project, older + 1, events, events);
  // Events with no records beside them would be reported as a loss.
  fs.writeFileSync(path.join(user.folder, 'journal', 'records.jsonl'), `${JSON.stringify({ format: 1, lineage: randomUUID() })}\n`, { mode: 0o600 });
  for (let seq = 1; seq <= events; seq += SESSION_EVENTS) {
    await Object.assign(new Conversation(user, project), { id: sessionOf(seq) }).answer('Done. '.repeat(250));
  }
  const conversation = new Conversation(user, project);
  for (let n = 0; n < anchors; n++) {
    const { notice } = await conversation.say(`Double: remember ${RULES[n % RULES.length]?.(n)}`);
    if (!notice?.includes('Remembered')) throw new Error(`Rule ${n} was not taken: ${notice}`);
  }
  await conversation.end();
  const { status, stderr } = user.cli(['reflect'], project);
  if (status !== 0) throw new Error(`codedouble reflect: ${stderr}`);
  user.run('stop');
  writeEvents(user, project, 1, older, events);
  // It has the database catch up.
  user.cli(['doctor'], project);
  user.run('stop');
}
