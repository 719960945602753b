// How what the user now wants opens a check that forbids it.
import type { Act } from '../gate/acts';
import type { Check } from '../gate/checks';
import { expand, matches } from '../gate/globs';
import { type Exception, plainName } from '../gate/verdict';
import type { Anchor } from './anchor';
import type { Wants } from './reader/wants';

/** With no fields, the whole check. */
export type Hole = Omit<Exception, 'quote'>;
type Of<Kind> = Extract<Check, { kind: Kind }>;

const WHOLE: Hole = {};

/** What asking for one act asks for too. */
const ENTAILS: Partial<Record<Act, Act[]>> = {
  'commit': ['stage'],
  'amend': ['commit', 'stage', 'rewrite-history'],
  'push': ['commit', 'stage'],
  'force-push': ['push', 'rewrite-history'],
  'rebase': ['rewrite-history'],
  'rewrite-history': ['rebase', 'amend', 'commit'],
  'open-pr': ['push', 'commit', 'stage', 'create-branch', 'switch-branch'],
  'create-branch': ['switch-branch'],
  'merge': ['merge-pr'],
  'deploy': ['apply-infrastructure'],
  'test-all': ['test'],
  'test-e2e': ['test'],
  'reset-database': ['write-database', 'migrate'],
  'migrate': ['write-database'],
  'restart': ['kill', 'start-server'],
  'hard-reset': ['discard-changes'],
};
const GIT: readonly Act[] = [
  'stage', 'commit', 'amend', 'push', 'force-push', 'pull', 'rebase', 'merge', 'stash', 'tag', 'create-branch', 'switch-branch', 'open-pr', 'git-write',
];

const covers = (outer: readonly string[], inner: readonly string[]): boolean =>
  inner.every((glob) => outer.includes(glob) || expand(glob).every((each) => matches(each.replace('**/', ''), outer)));
const sameName = (a: string, b: string): boolean => plainName(a) === plainName(b);
const isTask = (want: Check): boolean => want.kind === 'read-only' || want.kind === 'only-paths';

function onProtected(check: Of<'protected'>, want: Check, permitted: boolean): Hole | undefined {
  if (check.paths.includes('**') && isTask(want) && check.ops.includes('change')) return WHOLE;
  if (want.kind !== 'protected') return undefined;
  // Adding a test often changes a test file.
  if (!want.ops.some((op) => check.ops.includes(op)) && !(want.paths.includes(':tests') && check.paths.includes(':tests'))) return undefined;
  if (want.paths.includes('**')) return check.paths.includes('**') ? WHOLE : undefined;
  // "Add a test" does not say that it goes in a new file. "A test file is fine" does.
  if (!permitted && check.paths.includes('**') && want.paths.every((glob) => glob.startsWith(':'))) return undefined;
  if (covers(want.paths, check.paths)) return WHOLE;
  const paths = want.paths.filter((glob) => covers(check.paths, [glob]) || check.paths.some((each) => covers([glob], [each])));
  return paths.length > 0 ? { paths } : undefined;
}

function onAct({ act, targets }: Of<'act'>, want: Check): Hole | undefined {
  if (want.kind !== 'act') return undefined;
  // "Push it" does not say "push it to main".
  if (targets && !want.targets?.some((target) => targets.includes(target))) return undefined;
  return want.act === act || ENTAILS[want.act]?.includes(act) || (act === 'git-write' && GIT.includes(want.act)) ? WHOLE : undefined;
}

function onDependency(check: Of<'dependency'>, want: Check): Hole | undefined {
  if (want.kind !== 'dependency' || (want.op !== check.op && [want.op, check.op].some((op) => op === 'upgrade' || op === 'remove'))) return undefined;
  if (want.names.length === 0) return check.names.length === 0 ? WHOLE : undefined;
  if (check.names.length === 0) return { names: want.names };
  return check.names.some((name) => want.names.some((each) => sameName(each, name))) ? WHOLE : undefined;
}

function onKept(check: Of<'kept'>, want: Check): Hole | undefined {
  if (want.kind !== 'kept') return undefined;
  const { symbol } = want;
  const coversAspect = check.aspect === 'declaration' || check.aspect === 'value' || want.aspect !== 'declaration';
  if (check.symbol && symbol) return sameName(check.symbol, symbol) && coversAspect ? WHOLE : undefined;
  if (symbol) return want.aspect === 'declaration' ? undefined : { names: [symbol] };
  return check.aspect === want.aspect ? WHOLE : undefined;
}

function holeIn(check: Check, want: Check, permitted: boolean): Hole | undefined {
  const named = want.kind === 'protected' && !want.paths.includes('**') ? want.paths : undefined;
  switch (check.kind) {
    case 'protected': return onProtected(check, want, permitted);
    case 'only-paths': return isTask(want) ? WHOLE : named && !covers(check.paths, named) ? { paths: named } : undefined;
    case 'read-only': return named && { paths: named };
    // "jq is allowed" does not say how it is installed.
    case 'act': return permitted && check.act === 'global-install' && want.kind === 'dependency' && want.names.length > 0 ? WHOLE : onAct(check, want);
    case 'dependency': return onDependency(check, want);
    case 'kept': return onKept(check, want);
    case 'command':
      // "Deploy it" asks for `sls deploy`.
      if (want.kind === 'act') return check.words.at(-1) === want.act ? WHOLE : undefined;
      // "Switch to vitest" is for the program as much as for the package.
      if (want.kind === 'dependency') return want.op === 'use' && check.words.every((word) => want.names.includes(word)) ? WHOLE : undefined;
      return want.kind === 'command' && check.words.every((word) => want.words.includes(word)) ? WHOLE : undefined;
    case 'symbol': return want.kind === 'symbol' && sameName(check.symbol, want.symbol) ? WHOLE : undefined;
    case 'construct': return want.kind === 'construct' && want.construct === check.construct ? WHOLE : undefined;
    case 'test-integrity':
      if (want.kind === 'protected') return check.ways.includes('change') && want.paths.includes(':tests') && want.ops.includes('change') ? WHOLE : undefined;
      return want.kind === 'test-integrity' && want.ways.some((way) => check.ways.includes(way)) ? WHOLE : undefined;
    default: return undefined;
  }
}

export const concernsCode = ({ kind }: Check): boolean => ['construct', 'symbol', 'dependency', 'kept', 'test-integrity'].includes(kind);

/** The holes that `wants` needs in `checks`. */
export function holesIn(checks: readonly Check[], wants: Pick<Wants, 'checks' | 'within'>, permitted = false): Hole[] {
  if (wants.checks.length === 0) return [];
  const holes = checks.flatMap((check, index) => wants.checks.flatMap((want) => {
    const hole = holeIn(check, want, permitted);
    return hole ? [{ ...hole, check: index, ...(concernsCode(check) && wants.within.length > 0 && { paths: wants.within }) }] : [];
  }));
  return holes.length < 2 ? holes : [...new Map(holes.map((hole) => [JSON.stringify(hole), hole])).values()];
}

/** The user's standing decisions beat a rules file. */
export function yieldTo(decisions: readonly Anchor[], anchor: Anchor): Anchor {
  const exceptions = decisions.flatMap(({ wants, quote, role }) =>
    (wants && role === 'decision' ? holesIn(anchor.checks, { checks: wants, within: [] }).map((hole) => ({ ...hole, quote })) : []));
  return exceptions.length > 0 ? { ...anchor, exceptions: [...anchor.exceptions, ...exceptions] } : anchor;
}
