// What a model's reading of a turn may do to memory. It adds and describes; it ends an anchor only on the user's quoted word, and erases none.
import type { Lifetime, Scope } from '../../protocol';
import { type Anchor, type Draft, isActive, isRule } from '../anchor';
import type { Memory } from '../memory';
import { read } from '../reader';
import { isReadOnly } from '../reader/statement';
import type { Session, SessionException } from '../session';
import { retire, stateAll } from '../stating';
import { overlap, type Reading } from './agreement';
import { groundedName, groundedPaths, type Said } from './checks';
import { isUndescribed } from './question';
import type { Turn } from './turn';

export interface Hearing {
  memory: Memory;
  session: Session;
  turn: Turn;
  ground: Said;
  /** The model's word may block. Otherwise what it reads only steers, in this session. */
  trusted: boolean;
  /** It may merge two anchors. */
  judge: boolean;
}

const SCOPES: Partial<Record<Reading['lasts'], Scope>> = { 'project': 'project', 'all-projects': 'global' };

const isFrom = ({ source }: Anchor, turn: Turn): boolean => source.turn === turn.source.turn && source.at >= turn.source.at;

/** What this turn has already yielded, ended ones too, so that nothing the user removed comes back. */
const fromTurn = ({ memory, session, turn }: Hearing): Anchor[] =>
  [...memory.ofSession(session.id), ...memory.distills(session.project)].filter((anchor) => isFrom(anchor, turn) && anchor.status !== 'inferred');

/** A model lists no traces where it offers a check. If that is refused, what it names brings changes to the judge. */
function description({ checks, traces, named, broad, agreed }: Reading, { trusted }: Hearing, hasChecks = false): Partial<Anchor> {
  const checked = trusted && agreed && checks.length > 0 ? { checks, modelRead: true } : undefined;
  return { traces: checked || hasChecks || traces.length > 0 ? traces : named, broad: (trusted && broad) || undefined, ...checked };
}

function reach({ lasts, checks }: Reading, { trusted }: Hearing): Pick<Draft, 'scope' | 'lifetime' | 'tied'> {
  const holds = lasts === 'until-told' || isReadOnly(checks);
  const scope = (trusted && !holds && SCOPES[lasts]) || 'session';
  const lifetime: Lifetime = holds ? 'hold' : scope === 'session' ? 'session' : 'always';
  return { scope, lifetime, tied: !trusted || lasts === 'task' || lasts === 'once' ? 'task' : undefined };
}

function add(reading: Reading, hearing: Hearing): void {
  const { memory, session, turn: { source, text }, ground, trusted } = hearing;
  const { quote, role, agreed } = reading;
  const known = fromTurn(hearing).filter((anchor) => (role === 'goal' ? anchor.role === 'goal' : anchor.role !== 'goal' && overlap(anchor.quote, quote)));
  for (const anchor of known) describe(anchor, reading, hearing);
  // The built-in reader takes some rules for todos.
  if (!agreed || known.some((anchor) => isRule(anchor) || anchor.role === role)) return;
  const statements = read(quote, ground);
  const sentence = text.split('\n').find((line) => line.includes(quote) && line.length <= 700) ?? quote;
  const draft = {
    role, quote, sentence, source, topics: statements.flatMap(({ topics }) => topics), modelRead: true, session: session.id, project: session.project,
  };
  if (role !== 'goal' && role !== 'todo') return void stateAll(memory, session, [{ ...draft, ...reach(reading, hearing), ...description(reading, hearing) }]);
  const goal = role === 'goal' ? memory.ofSession(session.id).find((anchor) => anchor.role === 'goal' && isActive(anchor)) : undefined;
  if (!trusted || goal?.pinned || (goal && goal.validFrom > source.at)) return;
  if (goal) memory.update(goal, { status: 'superseded' });
  memory.add({ ...draft, supersedes: goal?.id });
}

function describe(anchor: Anchor, reading: Reading, hearing: Hearing): void {
  if (!isUndescribed(anchor) || !isActive(anchor)) return;
  const { memory, turn, trusted } = hearing;
  // A check needs the words that it came from before the model's eyes, and cannot honour an exception made in prose.
  const mayCheck = isFrom(anchor, turn) && anchor.checks.length === 0 && anchor.exceptions.length === 0 && !isReadOnly(reading.checks);
  const role = trusted && reading.agreed && isRule({ ...anchor, role: reading.role }) ? reading.role : anchor.role;
  const { traces, broad } = memory.update(anchor, { role, ...description(mayCheck ? reading : { ...reading, checks: [] }, hearing, anchor.checks.length > 0) });
  for (const copy of memory.distills(hearing.session.project).filter(({ origin }) => origin === anchor.id)) memory.update(copy, { role, traces, broad });
}

/** The newer of two anchors that say the same takes the place of the older, which stays in its history. */
function repeat(anchor: Anchor, { quote, agreed }: Reading, hearing: Hearing): void {
  const { memory, turn, trusted, judge } = hearing;
  if (!agreed || !trusted || anchor.source.kind === 'rules-file' || isFrom(anchor, turn)) return;
  const twin = fromTurn(hearing).find((each) => isRule(each) && isActive(each) && overlap(each.quote, quote));
  if (!twin) return void memory.update(anchor, { lastConfirmed: turn.source.at });
  const losesNothing = anchor.checks.length === 0 && anchor.exceptions.length === 0 && !anchor.pinned
    && anchor.scope === twin.scope && anchor.lifetime === twin.lifetime && (twin.tied !== 'task' || anchor.tied === 'task');
  if (!judge || !losesNothing || twin.supersedes) return;
  retire(memory, anchor);
  memory.update(twin, {
    supersedes: anchor.id, role: twin.role === 'preference' ? anchor.role : twin.role,
    traces: twin.traces ?? anchor.traces, broad: twin.broad ?? anchor.broad,
  });
}

function except({ memory, session }: Hearing, holes: SessionException[]): void {
  memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: [...exceptions, ...holes] }));
}

/** One pass is enough to stop a model's own reading from blocking. Anything else takes both passes of a trusted model. */
function loosen(anchor: Anchor, reading: Reading, hearing: Hearing): void {
  const { memory, turn, ground, trusted } = hearing;
  const { op, quote, lasts, traces, agreed } = reading;
  const heardAlready = anchor.exceptions.some((exception) => overlap(exception.quote, quote));
  if (!isRule(anchor) || anchor.lastConfirmed >= turn.source.at || heardAlready || !((trusted && agreed) || anchor.modelRead)) return;
  const hole = { anchor: anchor.id, quote, once: lasts === 'once' || undefined, task: lasts === 'task' || undefined };
  if (op === 'narrow' && agreed) {
    // The judge reads the exception's words. Only a check needs its places.
    const places = anchor.checks.length === 0 ? [hole.once ? {} : { names: [quote] }] : traces.flatMap((trace) => {
      const [paths, name] = [groundedPaths(trace, ground), groundedName(trace, ground)];
      return [...(paths ? [{ paths }] : []), ...(name ? [{ names: [name] }] : [])];
    });
    if (places.length > 0 || hole.once) return except(hearing, (hole.once ? [{}] : places).map((place) => ({ ...hole, ...place })));
  }
  if (anchor.scope !== 'session') except(hearing, [{ ...hole, once: undefined }]);
  else if (op === 'lift' && agreed && anchor.modelRead) retire(memory, anchor);
  else memory.update(anchor, { status: 'disputed' });
}

const ON_ANCHOR = { describe, repeat, narrow: loosen, lift: loosen };

export function apply(readings: readonly Reading[], hearing: Hearing): void {
  const { memory, session } = hearing;
  const listed = new Map(memory.inForce(session).map((anchor) => [anchor.id, anchor]));
  // What is lifted goes first, so that its replacement is not taken for a repeat of it.
  for (const reading of readings) {
    const anchor = listed.get(reading.anchor);
    if (anchor && reading.op !== 'add') ON_ANCHOR[reading.op](anchor, reading, hearing);
  }
  for (const reading of readings) if (reading.op === 'add') add(reading, hearing);
}
