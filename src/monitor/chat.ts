// `Double: …` in the agent's chat.
import { type Anchor, isEnforced, isProposal, isRule } from '../intent/anchor';
import { anchorNamed, edit, named } from '../intent/editing';
import { proposalsIn } from '../intent/proposals';
import type { Session } from '../intent/session';
import { messageOf } from '../platform/files';
import { causeOf } from '../platform/json';
import { clip, oneLine } from '../platform/text';
import { Change } from '../protocol';
import type { Monitor } from './monitor';

const USAGE = 'The commands are: show, remember TEXT, correct ID to TEXT, pin ID, unpin ID, confirm ID, '
  + 'promote ID, demote ID, forget ID, purge ID, undo, export, evaluate, pause, resume.';
const MAX_LISTED = 60;

type Command = (monitor: Monitor, session: Session, argument: string) => string | Promise<string>;

function change({ memory }: Monitor, session: Session, input: unknown): string {
  const parsed = Change.safeParse(input);
  if (!parsed.success) throw new Error(causeOf(parsed.error).replace(/^\w+: /, ''));
  return edit(memory, session, parsed.data);
}

/** An anchor by its id, or by words that only one has. */
function meant({ memory }: Monitor, session: Session, argument: string): Anchor {
  if (!argument) throw new Error('Say which anchor, by the id that "Double: show" gives it.');
  const matching = memory.inForce(session).filter(({ statement }) => statement.toLowerCase().includes(argument.toLowerCase()));
  if (matching.length > 1) {
    const choices = matching.slice(0, 5).map((each) => `${each.id} ${named(each)}`).join(', ');
    throw new Error(`Several anchors say that: ${choices}. Give the id.`);
  }
  return matching[0] ?? anchorNamed(memory, session, argument);
}

function list(anchors: Anchor[], line: (anchor: Anchor) => string): string {
  if (anchors.length === 0) return 'Nothing is remembered here yet.';
  const more = anchors.length > MAX_LISTED ? [`…and ${anchors.length - MAX_LISTED} more: "codedouble anchors" lists them all.`] : [];
  return ['', ...anchors.slice(0, MAX_LISTED).map(line), ...more].join('\n');
}

/** Deletes an anchor with its history and copies, and its words from every record and event. */
export async function purge(monitor: Monitor, anchor: Anchor): Promise<string> {
  const { memory, sendBacks, store } = monitor;
  if (anchor.source.file) throw new Error(`That anchor is line ${anchor.source.line} of ${anchor.source.file}. Delete it there.`);
  const texts = new Set([anchor.statement, anchor.quote]);
  const predecessor = ({ supersedes }: Anchor): Anchor | undefined => memory.get(supersedes ?? '');
  for (let old = predecessor(anchor); old && anchor.source.kind === 'editor' && !texts.has(old.quote); old = predecessor(old)) texts.add(old.quote);
  const scrub = (text: string): string => [...texts].reduce((rest, erased) => rest.replaceAll(erased, '[erased]'), text);
  const holds = (record: unknown): boolean => [...texts].some((text) => JSON.stringify(record).includes(JSON.stringify(text).slice(1, -1)));
  const scrubbed = <T extends { quote: string }>(record: T): T => ({ ...record, quote: scrub(record.quote) });
  for (const each of memory.all().filter(holds)) {
    if (texts.has(each.quote)) memory.delete(each.id);
    else {
      memory.update(each, {
        ...scrubbed(each),
        statement: scrub(each.statement),
        sentence: scrub(each.sentence),
        alternative: each.alternative && scrub(each.alternative),
        exceptions: each.exceptions.map(scrubbed),
      });
    }
  }
  for (const { id } of sendBacks.all().filter(holds)) sendBacks.delete(id);
  for (const { id } of memory.sessions.all().filter(holds)) {
    memory.updateSession(id, ({ agentMessage, exceptions, notes }) =>
      ({ agentMessage: agentMessage && scrub(agentMessage), exceptions: exceptions.map(scrubbed), notes: notes.map(scrub) }));
  }
  for (const { id } of monitor.precedents.all().filter(holds)) monitor.precedents.delete(id);
  monitor.faculties.erase(holds);
  memory.dropUndo();
  monitor.forgetWords();
  await store.erase([...texts]);
  return `Purged ${anchor.id}. Its words are in no file of CodeDouble's.`;
}

const onAnchor = (op: 'pin' | 'unpin' | 'remove' | 'confirm' | 'promote' | 'demote'): Command => (monitor, session, argument) =>
  change(monitor, session, { op, id: meant(monitor, session, argument).id });
const pausing = (paused: boolean, done: string): Command => ({ memory }, { id }) => (memory.updateSession(id, () => ({ paused, told: undefined, ...(!paused && { resumedAt: Date.now() }) })), done);

const standingOf = (anchor: Anchor): string =>
  isProposal(anchor) ? `an agent's ${anchor.role}, not confirmed` : isRule(anchor) ? `${isEnforced(anchor) ? 'enforced' : 'steers'}, ${anchor.source.file ?? anchor.scope}` : anchor.role;

const COMMANDS: Record<string, Command> = {
  show: ({ memory }, session) => list([...memory.inForce(session), ...proposalsIn(memory, session.project)], (anchor) =>
    `${anchor.id}  ${standingOf(anchor)}: ${clip(oneLine(anchor.statement), 110)}`),
  export: ({ memory }, session) => list(memory.inForce(session).filter(isRule), ({ statement }) => `- ${clip(oneLine(statement), 130)}`),
  remember: (monitor, session, text) => change(monitor, session, { op: 'add', text: text.replace(/^(that|to|:)\s+/i, ''), scope: 'project' }),
  correct: (monitor, session, argument) => {
    const [, which = '', text] = /^(.+?) to:? (.+)$/s.exec(argument) ?? [];
    if (!text) throw new Error('Say it as "Double: correct ID to NEW TEXT".');
    return change(monitor, session, { op: 'edit', id: meant(monitor, session, which).id, text });
  },
  pin: onAnchor('pin'),
  unpin: onAnchor('unpin'),
  confirm: onAnchor('confirm'),
  promote: onAnchor('promote'),
  demote: onAnchor('demote'),
  forget: onAnchor('remove'),
  purge: (monitor, session, argument) => purge(monitor, meant(monitor, session, argument)),
  evaluate: ({ faculties }, session, argument) => faculties.evaluator.command(session, argument),
  undo: (monitor, session) => change(monitor, session, { op: 'undo' }),
  pause: pausing(true, 'Paused for this session: nothing is learned, told or sent back until "Double: resume".'),
  resume: pausing(false, 'Resumed.'),
};

/** The answer to a chat command; `undefined` if the prompt is none. */
export async function chat(monitor: Monitor, session: Session, prompt: string): Promise<string | undefined> {
  const typed = prompt.slice(0, 10_000).replace(/^\s*(<(ide_\w+)>.*?<\/\2>\s*)+/s, '');
  const [, name, argument = ''] = /^\s*Double(?:Me)?\s?[:：]\s*(\w*):?\s*(.*)$/is.exec(typed) ?? [];
  if (name === undefined) return undefined;
  const command = Object.hasOwn(COMMANDS, name.toLowerCase()) ? COMMANDS[name.toLowerCase()] : undefined;
  try {
    return command ? await command(monitor, session, argument.trim()) : USAGE;
  } catch (error) {
    return messageOf(error);
  }
}
