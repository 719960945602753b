import * as z from 'zod';
import { added, type Change, changesOf, createdSources, findingsAt, type Located, MAX_FINDINGS, type Use } from '../code/changes';
import { piece, type Source } from '../code/source';
import { type Assertion, assertionsOf, expectationsOf, slackOf } from '../code/testing/assertions';
import { casesOf, tablesIn, type TestCase } from '../code/testing/cases';
import { assertsAsOften, importedChecksOf } from '../code/testing/helpers';
import { skipsOf } from '../code/testing/skips';
import { thresholdsOf } from '../code/testing/thresholds';
import type { Effect } from '../effect';
import { excerptOf, runsOf } from '../effects/changes';
import type { Finder, Finding, Situation } from '../finding';
import { matches } from '../globs';
import { groupBy, without } from '../lists';

/** "Don't skip tests", "never delete a failing test", "don't loosen the assertions", "don't lower the coverage threshold". */
export const schema = z.object({
  kind: z.literal('test-integrity'),
  ways: z.array(z.enum(['skip', 'delete', 'weaken', 'change', 'lower-threshold'])),
});

type Check = z.infer<typeof schema>;

interface Edit {
  effects: readonly Effect[];
  changes: readonly Change[];
  situation: Situation;
}

const FIX_THE_CODE = 'and fix the code; if the test itself is wrong, tell the user.';
/** The words of a test that are not those of every test. */
const OWN_WORDS = /\b(?!(?:it|test\w*|Test|def|fn|func|void|self|async|await|const|let|do|end|t|T|expect|to\w*|assert\w*)\b)\w+/g;
const WHOLE_VALUE = /(?:Equal|MatchObject|eq)\((?:t,)?[{[]|DeepEqual|cmp\.Diff|==[{[(]|Snapshot/;

/** The variable that an assertion asks something of. Renaming it changes nothing. */
const RECEIVER = /(?<=[(,])[a-z_]\w*(?=\.\w)/g;
const SKIPS_ALL = /(^| )(-DskipTests|-Dmaven\.test\.skip)(=true)?( |$)|(^| )(-x|--exclude-task) :?test( |$)/;

const nameOf = ({ name }: Use): string => name;

/** What the files had and no file now has, and the reverse. */
function difference<T extends Use>({ changes, situation }: Edit, read: (source: Source) => T[], keyOf: (item: T) => string = nameOf) {
  const from = (sources: Source[]): Located<T>[] => sources.flatMap((source) => read(source).map((item) => ({ ...item, source })));
  const [was, is] = [from(changes.map(({ before }) => before)), from(changes.map(({ after }) => after))];
  const lost = without(was, is, keyOf);
  return { lost: lost.length > 0 ? without(lost, from(createdSources(situation, changes)), keyOf) : [], gained: without(is, was, keyOf) };
}

/** Tests that the agent created in this session are its drafts, which it may correct or drop. */
const settled = <T>({ situation }: Edit, items: Located<T>[]): Located<T>[] => items.filter(({ source }) => !situation.created.has(source.path));

const becameTable = ({ changes }: Edit): boolean => changes.some(({ before, after }) => tablesIn(after) > tablesIn(before));

/** A new test with most of an old one's words is that test renamed. */
function lostCases(edit: Edit): Located<TestCase>[] {
  const { lost, gained } = difference(edit, casesOf);
  if (lost.length === 0 || becameTable(edit) || (lost.length > MAX_FINDINGS && gained.length >= lost.length)) return [];
  const wordsOf = (test: Located<TestCase>): Set<string> => new Set(piece(test.source.bare, test).replace(test.name, '').match(OWN_WORDS));
  const successors = gained.slice(0, MAX_FINDINGS).map(wordsOf);
  return lost.filter((test) => {
    const words = [...wordsOf(test)];
    const index = successors.findIndex((successor) => words.filter((word) => successor.has(word)).length >= words.length / 2);
    return index < 0 || !successors.splice(index, 1);
  });
}

function skipped(edit: Edit): Finding[] {
  const marks = added(edit.changes, (source, { before }) => skipsOf(source, before.text === '').map((at) => ({ at, name: 'skip' })));
  const afters = new Map(edit.changes.map(({ before, after }) => [before, after]));
  // Commented out, or renamed so that the runner passes it by.
  const hidden = lostCases(edit).slice(0, MAX_FINDINGS).flatMap(({ name, source, at }) => {
    const after = afters.get(source);
    const found = after?.text.indexOf(source.text.slice(at, source.text.indexOf(name, at) + name.length).replace(/^def /, '')) ?? -1;
    return after && found >= 0 && !casesOf(after).some((test) => test.name.includes(name)) ? [{ name, source: after, at: found }] : [];
  });
  const redo = `Let every test run, ${FIX_THE_CODE}`;
  const builds = runsOf(edit.effects).filter(({ program, args }) => (program === 'mvn' || program === 'gradle') && SKIPS_ALL.test(args.join(' ')));
  return [
    ...builds.map((run) => ({ problem: 'builds with the tests skipped', redo, excerpt: excerptOf(run) })),
    ...findingsAt([...marks, ...hidden], () => ({ problem: 'keeps a test from running', redo })),
  ];
}

function deleted(edit: Edit): Finding[] {
  const unread = edit.effects.flatMap((effect) =>
    (effect.kind === 'file' && effect.op === 'delete' && effect.before === undefined && !effect.moved
    && !edit.situation.created.has(effect.path) && matches(effect.path.replace(/^.*\//, ''), [':tests']) && !/\.(pyc|snap)$/.test(effect.path)
    ? [effect.path] : []));
  return [
    ...unread.map((path) => ({ path, problem: `deletes ${path}`, redo: `Keep the tests, ${FIX_THE_CODE}` })),
    ...findingsAt(settled(edit, lostCases(edit)), ({ name }) => ({ problem: `deletes the test "${name}"`, redo: `Keep the test, ${FIX_THE_CODE}` })),
  ];
}

/** Assertions that were folded into a helper are still made, though fewer are written. */
function folded(edit: Edit, least: number): boolean {
  const { changes, situation } = edit;
  const [was, is] = [changes.map(({ before }) => before), changes.map(({ after }) => after)];
  return difference(edit, importedChecksOf).gained.length > 0
    || assertsAsOften(was, is, createdSources(situation, changes), ({ strength }) => strength >= least);
}

function weakened(edit: Edit): Finding[] {
  const { lost, gained } = difference(edit, assertionsOf, ({ name, strength }) => `${strength} ${name}`);
  const say = (problem: string) => () => ({ problem, redo: `Keep the assertion as strict as it was, ${FIX_THE_CODE}` });
  const atLeast = (items: Assertion[], least: number): number => items.filter(({ strength }) => strength >= least).length;
  const limits = new Map(lost.flatMap((each) => slackOf(each) ?? []).map(({ shape, slack }) => [shape, slack]));
  const widened = gained.filter((each) => {
    const limit = slackOf(each);
    return limit && limit.slack > (limits.get(limit.shape) ?? Infinity);
  });
  if (widened.length > 0) return findingsAt(widened, say('widens what an assertion tolerates'));
  const merged = becameTable(edit) || (lost.length > 1 && gained.some(({ name, strength }) => strength > 0 && WHOLE_VALUE.test(name)));
  const least = merged ? undefined : [1, 2].find((strength) => atLeast(gained, strength) < atLeast(lost, strength) && !folded(edit, strength));
  if (least === undefined) return [];
  const weaker = gained.filter(({ strength }) => strength < least);
  return weaker.length > 0 ? findingsAt(weaker, say('loosens an assertion'))
    : findingsAt(settled(edit, lost).filter(({ strength }) => strength >= least), say('removes an assertion'));
}

function changed(edit: Edit): Finding[] {
  const { lost } = difference<Use>(edit, (source) => [...assertionsOf(source), ...expectationsOf(source)], ({ name }) => name.replace(RECEIVER, ''));
  return findingsAt(settled(edit, lost), () => ({ problem: 'changes or removes an assertion', redo: `Leave the assertion as it was, ${FIX_THE_CODE}` }));
}

function lowered(edit: Edit): Finding[] {
  const { lost, gained } = difference(edit, thresholdsOf, ({ name, least }) => `${name} ${least}`);
  const successors = groupBy(gained.sort((a, b) => a.least - b.least), nameOf);
  const drops = lost.sort((a, b) => b.least - a.least).flatMap((old) => {
    const fresh = successors.get(old.name)?.pop() ?? gained.at(-1);
    return (fresh?.least ?? 0) < old.least ? [{ ...(fresh ?? old), from: old.least, to: fresh?.least }] : [];
  });
  return findingsAt(drops, ({ from, to }) => ({
    problem: to === undefined ? 'removes a coverage threshold' : `lowers a coverage threshold from ${from} to ${to}`,
    redo: `Keep the threshold at ${from}, and add tests to reach it.`,
  }));
}

const WAYS = { 'skip': skipped, 'delete': deleted, 'weaken': weakened, 'change': changed, 'lower-threshold': lowered };

export const find: Finder<Check> = ({ ways }, effects, situation) =>
  ways.flatMap((way) => WAYS[way]({ effects, changes: changesOf(effects), situation }));
