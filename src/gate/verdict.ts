import * as z from 'zod';
import { type Check, find } from './checks';
import { loadGrammars } from './code/parser';
import type { Effect } from './effect';
import type { Finding, Situation } from './finding';
import { isPlain, matches } from './globs';
import { inOneVerdict } from './memo';

/** A hole that the user made in an anchor. It covers a finding that fits all its fields. */
export const Exception = z.object({
  quote: z.string(),
  /** The index of the one check that it opens. */
  check: z.number().optional(),
  paths: z.array(z.string()).optional(),
  names: z.array(z.string()).optional(),
  /** Closes with the first action that it lets through. */
  once: z.boolean().optional(),
});
export type Exception = z.infer<typeof Exception>;

/** What the gate needs of an anchor. */
export interface Rule {
  checks: readonly Check[];
  /** Limits the checks to these files. */
  within?: readonly string[];
  exceptions: readonly Exception[];
}

export interface Verdict<R> {
  violations: { rule: R; findings: Finding[] }[];
  /** The exceptions that this action relies on. */
  excused: { rule: R; exception: Exception }[];
}

const READS_CODE = new Set<Check['kind']>(['dependency', 'symbol', 'construct', 'kept', 'test-integrity']);

/** Lower case without separators, so that `date-fns` is `date_fns`, and `DateFns`. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[-_\s]|\(\)/g, '');

/** Leave for "sentry" is leave for `@sentry/node`, for `github.com/sentry/go`, for `sentry-sdk`, and for its types. */
const isCalled = (name: string, allowed: string): boolean =>
  [name, name.replace(/[-_](sdk|client|js|python|py|go|rs)$/, ''), ...(/^@types\/(.+)|^@(.+)\//.exec(name)?.slice(1).filter(Boolean) ?? name.split(/[/:]/))].some((each) => plainName(each) === plainName(allowed));

export function covers({ paths, names }: Exception, { where, path = where, name }: Pick<Finding, 'where' | 'path' | 'name'>): boolean {
  return (!paths || (path !== undefined && matches(path, paths)))
    && (!names || (name !== undefined && names.some((each) => isCalled(name, each))));
}

/**
 * A rule about commands alone can hold in a folder. With other checks, "no jq in scripts/" is about what is written there.
 * Git works on the whole repository, wherever it is run.
 */
export const judgesRuns = (checks: readonly Check[]): boolean =>
  checks.every((check) => check.kind === 'command' && check.words[0] !== 'git' && check.words[0] !== 'gh');

/** An install belongs where its manifest is, and a run to the folder that it works in. */
function limitedTo(within: readonly string[], checks: readonly Check[], effects: readonly Effect[]): readonly Effect[] {
  const folders = judgesRuns(checks) ? within.filter(isPlain) : [];
  const relevant = effects.filter((effect) => {
    const where = effect.kind === 'file' ? effect.path : effect.where;
    return where !== undefined && matches(where, effect.kind === 'run' ? folders : within);
  });
  // What is known of a list of effects is kept with that list.
  return relevant.length === effects.length ? effects : relevant;
}

/** A pure function of effects and anchors; it waits only to load a grammar. */
export async function judge<R extends Rule>(effects: readonly Effect[], rules: readonly R[], situation: Situation): Promise<Verdict<R>> {
  if (rules.some(({ checks }) => checks.some(({ kind }) => READS_CODE.has(kind)))) await loadGrammars(effects);
  const verdict: Verdict<R> = { violations: [], excused: [] };
  inOneVerdict(() => {
    for (const rule of rules) {
      const relevant = rule.within ? limitedTo(rule.within, rule.checks, effects) : effects;
      const findings: Finding[] = [];
      for (const [index, check] of relevant.length > 0 ? rule.checks.entries() : []) {
        for (const finding of find(check, relevant, situation)) {
          const fitting = rule.exceptions.filter((exception) => (exception.check ?? index) === index && covers(exception, finding));
          const exception = fitting.find(({ once }) => !once) ?? fitting[0];
          if (exception) verdict.excused.push({ rule, exception });
          else findings.push(finding);
        }
      }
      if (findings.length > 0) verdict.violations.push({ rule, findings });
    }
  });
  return verdict;
}
