import type { Act } from '../gate/acts';
import type { Check } from '../gate/checks';
import { matches } from '../gate/globs';
import { type Anchor, isLifted, isRule } from './anchor';
import type { Memory } from './memory';
import { mentionedIn, shared } from './mentions';
import { concernsCode, type Hole, holesIn } from './openings';
import { says } from './reader/sayings';
import type { Statement } from './reader/statement';
import { anyHas, type Token } from './reader/tokens';
import type { Session, SessionException } from './session';
import { retire } from './stating';

/** One approval of these never covers the next. */
export const OUTWARD: readonly Act[] = [
  'push', 'force-push', 'deploy', 'publish', 'merge-pr', 'apply-infrastructure', 'destroy-infrastructure', 'reset-database', 'delete-volumes',
];

export const isOutward = (check: Check | undefined): boolean => check?.kind === 'act' && OUTWARD.includes(check.act);

export interface Lifting {
  memory: Memory;
  session: Session;
  /** Those in force before the user spoke. */
  anchors: readonly Anchor[];
  /** Those that "it" may mean: what was sent back last turn, or what the agent's last message names. */
  atIssue: readonly Anchor[];
  /** The id of the anchor that sent something back last turn. */
  sentBack?: string;
  /** The agent's last message says that something is in its way, perhaps with a question. */
  obstructed?: 'saying' | 'asking';
  /** It proposes something, which a bare "ok" then accepts. */
  proposes: boolean;
  /** It says so of anything at all. */
  obstacle: boolean;
  /** The agent's last message. */
  message: string;
  /** The question that it ends in, after the sentences that this leans on. */
  asked: readonly Token[][];
  /** Its words, but for those that report work that is done. */
  told: readonly Token[];
  /** The files that it names. */
  files: readonly string[];
  /** The ids of the anchors opened so far. An inferred one is left out: the user's words may yet be about one of their own. */
  opened: Set<string>;
}

type Span = 'once' | 'turn' | 'task' | 'session' | 'good';

function spanOf(check: Check | undefined, anchor: Anchor, { force, marks, quote, verbs }: Statement, offered: boolean): Span {
  if (marks.has('once')) return 'once';
  if (marks.has('hedge')) return 'task';
  const [freely, always] = [marks.has('freely'), marks.has('always')];
  const isStanding = freely || (isOutward(check) ? force === 'permit' && always : always || (force === 'permit' && says(quote, 'resumes')));
  const general = !offered && isStanding;
  if ((check?.kind === 'act' || check?.kind === 'command') && !general) {
    const ends = anchor.lifetime === 'hold' && !anchor.approval && !isOutward(check);
    // "Actually npm is fine" and "use npm" are about the program, not about one run of it.
    const adopts = force === 'permit' || force === 'restrict' || anchor.role === 'decision' || (check.kind === 'command' && check.words.length === 1
      && (verbs.includes('choose') || anchor.checks.some(({ kind }) => kind === 'dependency')));
    const program = check.kind === 'command' && !offered && adopts && !anchor.approval;
    if (!ends && !program) return says(quote, 'several') ? 'turn' : 'once';
  }
  if (check?.kind === 'test-integrity' && (force !== 'permit' || offered)) return 'once';
  if (marks.has('task') || (marks.has('later') && !always)
    || (force !== 'permit' && ['construct', 'symbol', 'kept'].includes(check?.kind ?? '') && !anchor.approval)) return 'task';
  // A rules file stays as it is written, and a global rule stays for the other projects.
  if (anchor.source.kind === 'rules-file' || (anchor.scope === 'global' && !marks.has('global'))) return 'session';
  return anchor.scope === 'project' && (offered || (force !== 'permit' && !marks.has('always') && (check?.kind === 'protected' || check?.kind === 'command'))) ? 'session' : 'good';
}

/** Makes the holes, and returns the anchor if that ended it. */
export function open(lifting: Lifting, anchor: Anchor, holes: readonly Hole[], statement: Statement, offered = false): Anchor | undefined {
  const { memory, session, opened: ids } = lifting;
  if (holes.length === 0) return undefined;
  const { quote } = statement;
  // "Commit, then fix the menu and commit that too"
  const isRepeated = ids.has(anchor.id) && !offered && !statement.marks.has('once') && !anchor.checks.some(isOutward) && statement.marks.has('also');
  if (anchor.status !== 'inferred') ids.add(anchor.id);
  // "Maybe axios is fine after all": an unclear lift stops the blocking, and says so.
  if (statement.marks.has('hedge') && anchor.scope === 'session') return void memory.update(anchor, { status: 'disputed' });
  const spans = holes.map((hole) => ({ hole, span: spanOf(anchor.checks[hole.check ?? 0], anchor, statement, offered) }))
    .map(({ hole, span }) => ({ hole, span: span === 'once' && isRepeated ? 'turn' : span }));
  const passing = spans.filter(({ span }) => span !== 'good')
    .map(({ hole, span }) => ({ ...hole, quote, anchor: anchor.id, once: span === 'once' || undefined, turn: span === 'turn' || undefined, task: span === 'task' || undefined }));
  const place = ({ anchor: id, check, paths, names }: SessionException): string => JSON.stringify([id, check, paths, names]);
  const isRenewed = (old: SessionException): boolean => passing.some((each) => place(each) === place(old));
  if (passing.length > 0) memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: [...exceptions.filter((old) => !isRenewed(old)), ...passing] }));
  const stored = memory.get(anchor.id) ?? anchor;
  const isStored = (hole: Hole): boolean => stored.exceptions.some((old) => place({ ...old, anchor: '' }) === place({ ...hole, quote, anchor: '' }));
  const lasting = spans.filter(({ span, hole }) => span === 'good' && !isStored(hole));
  if (lasting.length === 0 || stored.status === 'superseded') return undefined;
  const opened = memory.update(anchor, { exceptions: [...stored.exceptions, ...lasting.map(({ hole }) => ({ ...hole, quote }))] });
  if (!isLifted(opened)) return undefined;
  retire(memory, opened);
  return opened;
}

/** "Go ahead and change it", "it's fine in tests", "scratch that". */
function vagueHoles(anchor: Anchor, { wants, verbs }: Statement, files: readonly string[]): Hole[] {
  const meant = files.filter((file) => anchor.checks.some((check) => check.kind === 'protected' && matches(file, check.paths) && !check.paths.includes(file)));
  const hole = wants?.within.length ? { paths: wants.within } : meant.length > 0 ? { paths: meant } : {};
  const opensActs = verbs.length === 0 || verbs.includes('run') || verbs.includes('implement') || anchor.checks.some((check) => check.kind === 'protected');
  const fits = ({ kind }: Check): boolean => kind !== 'act' || opensActs;
  const isOpened = (check: Check): boolean => fits(check) && check.kind !== 'read-only';
  return anchor.checks.length === 0 ? [hole] : anchor.checks.flatMap((check, index) => (isOpened(check) ? [{ ...hole, check: index }] : []));
}

const ON_THE_THING: Statement['verbs'] = ['change', 'use', 'install', 'delete', 'skip', 'upgrade'];

const isSessionRule = ({ scope, source, role }: Anchor): boolean => scope === 'session' && role !== 'preference' && source.kind !== 'rules-file';

/** Applies one permission or request to the anchors that stand against it, and returns those it ended. */
export function lift(lifting: Lifting, statement: Statement, offered = false): Anchor[] {
  const { wants, force, marks, topics, verbs, signs, deictic } = statement;
  if (!wants || (marks.has('later') && (wants.checks.length === 0 || !(statement.upToAgent || (says(statement.quote, 'several') && anyHas(statement.tokens, 'adjective:each')))))) return [];
  const rules = lifting.anchors.filter(isRule);
  const holes = new Map((wants.checks.length > 0 ? rules : []).map((anchor) => [anchor, holesIn(anchor.checks, wants, force === 'permit').filter(({ check = 0 }) => {
    const opened = anchor.checks[check];
    // Asking for a generated file to change does not say "by hand".
    return force === 'permit' || opened?.kind !== 'protected' || !opened.byHand || marks.has('byHand');
  })]));
  if (![...holes.values()].some(({ length }) => length > 0)) {
    // "Use it" is about the thing at issue. "Try with fetch" and "try again" are about the task.
    const orders = !signs.has('insists') && (deictic || topics.length === 0) && verbs.some((verb) => ON_THE_THING.includes(verb));
    const grants = force === 'permit' || marks.has('once') || orders;
    const refers = force !== 'go' && wants.vague && !wants.checks.some(({ kind }) => kind === 'act') && grants;
    // "In tests it doesn't matter"
    const exempts = force === 'permit' && verbs.length === 0 && wants.within.length > 0;
    const takesBack = statement.cue === 'retract' || marks.has('once');
    const latest = takesBack || exempts ? rules.filter((rule) => isSessionRule(rule)
      && (takesBack || rule.checks.some(concernsCode))).toSorted((a, b) => a.lastConfirmed - b.lastConfirmed).slice(-1) : [];
    // In "no new files, keep it all in app.py", the last rule only restates the one before.
    const restated = latest.filter(({ checks }) => checks.length === 0).flatMap((last) => rules.filter(({ sentence }) => sentence === last.sentence).slice(-2, -1));
    for (const anchor of refers ? (lifting.atIssue.length > 0 ? lifting.atIssue : [...latest, ...restated]) : []) holes.set(anchor, vagueHoles(anchor, statement, lifting.files));
    // "console.logs are fine" names `console.log`, in other words than the rule's.
    const onlyUses = verbs.every((verb) => ['use', 'choose', 'create', 'run'].includes(verb));
    const allows = force === 'permit' ? onlyUses : verbs.includes('create') || verbs.includes('use');
    for (const anchor of allows && wants.checks.some(({ kind }) => kind !== 'protected') ? mentionedIn(topics.join(' '), rules) : []) {
      const bansOneName = anchor.checks.length === 1 && ['symbol', 'construct'].includes(anchor.checks[0]?.kind ?? '');
      if (bansOneName) holes.set(anchor, [wants.within.length > 0 ? { paths: wants.within } : {}]);
    }
    // A rule that only steers is lifted by naming it.
    for (const anchor of force === 'permit' ? rules : []) {
      const isNamed = shared(topics, anchor.topics) * 2 > Math.min(topics.length, anchor.topics.length);
      if ((anchor.checks.length === 0 || statement.cue === 'retract') && isNamed) holes.set(anchor, [{}]);
    }
  }
  return rules.filter((anchor) => holes.get(anchor)?.length).flatMap((anchor) => open(lifting, anchor, holes.get(anchor) ?? [], statement, offered) ?? []);
}
