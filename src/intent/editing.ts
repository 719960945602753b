// What the user does to an anchor by hand, from the panel, the palette or the chat.
import { clip, oneLine } from '../platform/text';
import { type Change, Scope } from '../protocol';
import { redact } from '../store/redact';
import { type Anchor, type Draft, isActive, isConcern, isEnforced, isForming, isInPassing, isLifted, isProposal, isRule } from './anchor';
import { distill } from './distills';
import { draftsOf } from './drafts';
import { voicedIn } from './forming/grammar';
import { keep } from './forming/records';
import type { Memory } from './memory';
import { holesIn } from './openings';
import { shelved } from './proposals';
import { read } from './reader';
import { Repository } from './reader/repository';
import { isReadOnly, type Statement } from './reader/statement';
import type { Standpoint } from './session';
import { retire, stateAll } from './stating';

const SCOPES = Scope.options;
const REACH = { session: 'this session', project: 'this project', global: 'all projects' };

export const named = ({ statement }: Anchor): string => `"${clip(oneLine(statement), 80)}"`;
const describe = (anchor: Anchor): string =>
  `${named(anchor)} (${anchor.id}, ${REACH[anchor.scope]}${isRule(anchor) ? `, ${isEnforced(anchor) ? 'enforced' : 'steers'}` : ''})`;

export function anchorNamed(memory: Memory, standpoint: Standpoint, id: string): Anchor {
  const here = [...memory.ofSession(standpoint.id), ...memory.distills(standpoint.project), ...memory.fromFiles(standpoint)];
  const apart = [...memory.forming(standpoint.id), ...memory.questions(standpoint.project), ...shelved(memory, standpoint.project)];
  const anchor = [...here, ...apart, ...memory.borrowed().filter(isActive)].find((each) => each.id === id.toLowerCase());
  if (!anchor) throw new Error(`There is no anchor ${clip(id, 40)} here.`);
  return anchor;
}

/** Opens the `rules` that stand against what the statements want, and returns them as they now are. */
function allow(memory: Memory, standpoint: Standpoint, statements: readonly Statement[], rules: readonly Anchor[], scope: Scope): Anchor[] {
  return statements.flatMap(({ wants, quote, marks }) => (!wants ? [] : rules.flatMap((anchor) => {
    const holes = holesIn(anchor.checks, wants).map((hole) => ({ ...hole, quote, once: marks.has('once') || undefined }));
    if (holes.length === 0) return [];
    if (anchor.borrowed) return [memory.update(anchor, { status: 'superseded', exceptions: [{ quote }] })];
    // A rule stays as it is beyond the reach of the permission.
    if (marks.has('once') || marks.has('task') || SCOPES.indexOf(anchor.scope) > SCOPES.indexOf(marks.has('global') ? 'global' : scope)) {
      if (!standpoint.id) throw new Error(`${named(anchor)} is for ${REACH[anchor.scope]}. Edit or remove it instead.`);
      const opened = holes.map((hole) => ({ ...hole, anchor: anchor.id, task: marks.has('task') || undefined }));
      memory.updateSession(standpoint.id, ({ exceptions }) => ({ exceptions: [...exceptions, ...opened] }));
      return [{ ...anchor, scope: 'session' as const }];
    }
    const standing = (memory.get(anchor.id) ?? anchor).exceptions.filter((exception) => !('anchor' in exception));
    const opened = memory.update(anchor, { exceptions: [...standing, ...holes] });
    if (isLifted(opened)) retire(memory, opened);
    return [opened];
  })));
}

/** The sentences beside several rules, which the user wants kept as well. */
function restOf(statements: readonly Statement[], source: Draft['source']): Draft[] {
  const taken = new Set(statements.filter(({ rule, force }) => rule ?? force === 'permit').map(({ sentence }) => sentence));
  return statements.filter(({ sentence, topics }) => topics.length > 0 && !taken.has(sentence) && taken.add(sentence))
    .map(({ sentence, topics }) => ({ role: 'constraint', quote: sentence, topics, source }));
}

/** The user typed this as an anchor, so it is kept whole even where the reader finds no rule in it. */
function write(memory: Memory, standpoint: Standpoint, typed: string, scope: Scope, replaces?: Anchor): Anchor[] {
  if (scope === 'session' && !standpoint.id) throw new Error('No agent session has run in this folder yet. Add the anchor to the project instead.');
  const text = redact(typed);
  const source = { kind: 'editor', at: Date.now() } as const;
  const statements = read(text, { repository: new Repository(standpoint.worktree) });
  const whole = { quote: text, sentence: text, statement: text, source, topics: statements.flatMap(({ topics }) => topics) };
  const kept = { supersedes: replaces?.id, pinned: replaces?.pinned };
  const role = replaces && !isRule(replaces) ? replaces.role : !replaces && scope === 'session' && statements[0]?.force === 'remind' ? 'todo' : undefined;
  if (role) {
    const wants = statements.flatMap((statement) => statement.wants?.checks ?? []);
    return [memory.add({ ...whole, ...kept, role, wants, session: standpoint.id, project: standpoint.project })];
  }
  const found = draftsOf(statements, source);
  const drafts: Draft[] = found.length > 1 ? [...found, ...restOf(statements, source)] : [{ role: 'constraint', ...found[0], ...whole }];
  return stateAll(memory, standpoint, drafts.map((draft) => {
    // "Don't change anything yet" ends with a go-ahead, which only its own session can give.
    const holds = standpoint.id && draft.lifetime === 'hold' && isReadOnly(draft.checks);
    const reach = holds ? 'session' : draft.scope === 'global' && !replaces ? 'global' : scope;
    const lifetime = reach === 'session' ? draft.lifetime ?? 'session' : 'always';
    return { ...draft, ...kept, scope: reach, tied: draft.tied === 'task' ? undefined : draft.tied, lifetime };
  }));
}

/** "Axios is fine" is no rule, and only opens those against it. "Use axios" does both. */
function add(memory: Memory, standpoint: Standpoint, typed: string, scope: Scope): string {
  const statements = read(redact(typed), { repository: new Repository(standpoint.worktree) });
  const statesRules = statements.some(({ rule }) => rule);
  // A signal or a tradeoff that is to last is kept as a rule that steers.
  const voiced = voicedIn(statements, { text: typed, reacts: false }).filter(({ role }) => role === 'unknown' || (scope === 'session' && standpoint.id));
  if (!statesRules && voiced.length > 0) {
    return `Noted ${keep(memory, standpoint, voiced, { kind: 'editor', at: Date.now() }).map(named).join(' and ')}. It is no rule.`;
  }
  const added = statesRules ? write(memory, standpoint, typed, scope) : [];
  const wishes = statements.filter(({ force, rule }) => (statesRules ? rule?.role === 'decision' : force === 'permit'));
  const rules = wishes.length > 0 ? memory.inForce(standpoint).filter(({ id }) => !added.some((each) => each.id === id)) : [];
  const opened = allow(memory, standpoint, wishes, rules, scope);
  if (!statesRules && opened.length === 0) added.push(...write(memory, standpoint, typed, scope));
  return [
    ...(added.length > 0 ? [`Remembered ${added.map(describe).join(' and ')}.`] : []),
    ...opened.map((each) => `${isLifted(each) ? 'Lifted' : 'Made an exception to'} ${named(each)} for ${REACH[each.scope]}.`),
  ].join(' ');
}

function move(memory: Memory, standpoint: Standpoint, anchor: Anchor, step: 1 | -1): Anchor {
  const scope = SCOPES[SCOPES.indexOf(anchor.scope) + step];
  if (!isRule(anchor)) throw new Error(`A ${anchor.role} belongs to its session.`);
  if (!scope) throw new Error(`${named(anchor)} is already for ${REACH[anchor.scope]}.`);
  if (scope === 'session' && !standpoint.id) throw new Error('No agent session has run in this folder yet.');
  retire(memory, anchor);
  return memory.update(anchor, {
    scope, session: standpoint.id, project: standpoint.project, lifetime: scope === 'session' ? 'session' : 'always', tied: undefined,
    status: step > 0 ? 'confirmed' : anchor.status, lastConfirmed: Date.now(),
  });
}

type Edit = Exclude<Change, { op: 'undo' }>;

/** A proposed rule is first read when the user adopts it, as if they had typed it. */
function settle(memory: Memory, standpoint: Standpoint, proposal: Anchor, op: Edit['op']): string {
  if (op === 'remove') return `Forgot ${named(memory.update(proposal, { status: 'superseded', forgotten: true }))}.`;
  if (op !== 'confirm') {
    throw new Error(`${named(proposal)} is ${proposal.source.kind === 'agent' ? "an agent's" : 'an imported'} proposal. Confirm or remove it.`);
  }
  if (isConcern(proposal)) return `Kept ${named(memory.update(proposal, { status: 'confirmed', lastConfirmed: Date.now() }))}. It is no rule.`;
  const done = add(memory, standpoint, proposal.statement, 'project');
  memory.delete(proposal.id);
  return done;
}

/** Borrowed words are read afresh when the user adopts them, so that no check binds which the words do not say. */
export function settleBorrowed(memory: Memory, standpoint: Standpoint, anchor: Anchor, change: Edit): string {
  const { op } = change;
  if (op !== 'remove' && op !== 'confirm' && op !== 'edit') throw new Error(`${named(anchor)} is not yours yet. Confirm or remove it.`);
  const { quote, role, checks, topics, scope, project = standpoint.project } = anchor;
  const there = project === standpoint.project ? standpoint : { project, worktree: project };
  const source = { kind: 'editor', at: Date.now() } as const;
  const adopted = op === 'remove' ? [] : op === 'confirm' && anchor.borrowed?.abstracted
    ? stateAll(memory, there, [{ quote, role, checks, topics, scope, source, lifetime: 'always', status: 'confirmed' }])
    : write(memory, there, op === 'edit' ? change.text : quote, scope);
  memory.update(anchor, { status: 'superseded', forgotten: op === 'remove' || undefined });
  return op === 'remove' ? `Forgot ${named(anchor)}.` : `Adopted ${adopted.map(describe).join(' and ')}.`;
}

function apply(memory: Memory, standpoint: Standpoint, change: Edit): string {
  if (change.op === 'add') return add(memory, standpoint, change.text, change.scope);
  const anchor = anchorNamed(memory, standpoint, change.id);
  if (isProposal(anchor)) return settle(memory, standpoint, anchor, change.op);
  if (anchor.borrowed) return settleBorrowed(memory, standpoint, anchor, change);
  const { file, line } = anchor.source;
  if (file && ['edit', 'promote', 'demote'].includes(change.op)) throw new Error(`That anchor is line ${line} of ${file}. Change it there.`);
  if (isInPassing(anchor) && (change.op === 'pin' || change.op === 'confirm')) {
    const pinned = change.op === 'pin' || undefined;
    const adopted = memory.update(anchor, { status: 'confirmed', lastConfirmed: Date.now(), lifetime: 'session', tied: undefined, pinned });
    return `${pinned ? 'Pinned' : 'Confirmed'} ${describe(adopted)}.`;
  }
  switch (change.op) {
    case 'edit':
      retire(memory, anchor);
      return `Changed ${named(anchor)} to ${write(memory, standpoint, change.text, anchor.scope, anchor).map(describe).join(' and ')}.`;
    case 'remove':
      retire(memory, anchor, { forgotten: true });
      return `Forgot ${named(anchor)}.`;
    case 'promote': return `Promoted ${describe(move(memory, standpoint, anchor, 1))}.`;
    case 'demote': return `Demoted ${describe(move(memory, standpoint, anchor, -1))}.`;
    case 'confirm': {
      const confirmed = memory.update(anchor, { status: 'confirmed', lastConfirmed: Date.now(), overruled: undefined });
      if (confirmed.scope === 'session' && !isForming(confirmed)) distill(memory, confirmed);
      return `Confirmed ${describe(confirmed)}.`;
    }
    default: return `${change.op === 'pin' ? 'Pinned' : 'Unpinned'} ${named(memory.update(anchor, { pinned: change.op === 'pin' }))}.`;
  }
}

/** Returns a sentence that says what was done. */
export function edit(memory: Memory, standpoint: Standpoint, change: Change): string {
  if (change.op === 'undo') return `Undid: ${memory.undo(standpoint.project)}`;
  return memory.undoable(standpoint, (done) => done, () => apply(memory, standpoint, change));
}
