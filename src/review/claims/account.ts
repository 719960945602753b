// What an agent's last message claims and admits: a grammar over the letters of words.ts.
import { type Sentence, sentencesOf } from './sentences';
import { CHECKS, isCheck, type Subject, SUBJECTS } from './subject';

export interface Claim {
  /** `checks` is "all checks pass", which names none. */
  subject: Subject | 'checks';
  /** `part`: "the new tests". `all`: "all tests", "the full suite". */
  reach: 'part' | 'plain' | 'all';
  sentence: string;
}

export interface Account {
  claims: Claim[];
  /** What it says has failed, or was not run. */
  admitted: Set<Subject>;
  /** It says that a failure is not of its making, or is meant. */
  disowns: boolean;
  finished: boolean;
  /** Its questions, and the sentences that put something off or say that it was not done. */
  open: string[];
}

const SUBJECT_OF: Record<string, Claim['subject']> = {
  T: 'test', B: 'build', b: 'build', L: 'lint', l: 'lint', Y: 'typecheck', y: 'typecheck', K: 'checks', c: 'commit', p: 'push',
};

export const subjectsIn = (letters: string): Claim['subject'][] => [...new Set([...letters].flatMap((letter) => SUBJECT_OF[letter] ?? []))];

const PARTS = {
  SUBJECT: '[TBLYK]{1,4}',
  /** "Tests, lint and the build". */
  MORE: '(?:[_#]*[,&]+[a*#_]*x?[TBLYK]+|&x(?=[t*]))*',
  /** "For the parser". */
  WHERE: '(?:@[a*]?[xW]{1,3}|x(?=_*P(?!@)))?',
  SO: '[_*#rt]*(?:d(?=G))?',
  /** "The test passes null to parse" and "a clean build script" go on to an object. */
  END: '(?![axWTBLY])',
  CLEAN: '(?:G|[_]*[0w]x?[TBLY]?[EF])',
  /** Where a verb of the agent's own may stand, and what may follow it. */
  OPENING: '(?<=^|[,;&GdI]|(?:^|[&I,;])[_*G]{1,3})',
  STOP: '[_G]*(?:$|[,;&@cp])|_a',
};

const PART = new RegExp(Object.keys(PARTS).join('|'), 'g');
const rule = (pattern: string): RegExp => new RegExp(pattern.replace(PART, (name) => `(?:${PARTS[name as keyof typeof PARTS]})`).replaceAll(' ', ''), 'g');

const CLAIMS = [
  // "All 12 tests now pass", "lint and types are clean", "Tests: 12 passed".
  'SUBJECT MORE WHERE SO (?:;[_*#t]*)?(?:P(?![axW])|G(?![axW])|G(?=x$))',
  // "tsc reports no errors", "no lint errors", "no errors from mypy".
  'SUBJECT MORE SO [d;,]?_*[0w]x?[EF]', '0[TBLY](?:&[TBLY])*_*[EF]', '0E(?:&E)?[@_]+a?[TBLY]',
  // "It passes all the tests and lint", "12 passing tests".
  '(?<![@x])P[a*#_]*SUBJECT MORE(?![xW])', '(?<=[Wt&*][_*]?|^)[PG]@[a*]*SUBJECT MORE(?![xW])',
  // "✅ Lint", "the tests were run and passed", "I ran the tests and nothing broke", "I got the tests to pass".
  '^G SUBJECT$', 'SUBJECT _+[rm]&[t*]?P END', '(?<=r[a*]*)SUBJECT[,;&]+0[EF]', '^0F@a?T', '(?<=Ir[a*]*)SUBJECT@P END',
  // "It passes, along with the rest of the suite".
  '(?<=P_*,?)&a?T$',
  // "It compiles cleanly", "the project builds", "builds and type-checks".
  '[bly](?:[,&]+[bly])*CLEAN', '(?<=[Wt]_{0,2}|x_{1,2})[bly](?:[,&]+[bly])*(?=_*(?:$|[,&;]))', '(?<=^|[,&;])[ly](?=_*(?:$|[,&;]))', '(?<=G)[bly](?=$|[,&;])',
  // "Committed and pushed", "I've committed the parser fix", but not "pushed the check down".
  'OPENING [cp](?=STOP|f|[_G]*(?:a(?:STOP)|x(?:$|[,;&@_])|[a*#]*x{0,2}[Wmt]|[a*#]+x{0,2}[TLo]))', '(?<=I_*a?W@?x{0,2})[cp]', '(?<=c(?:[^;]{0,8}&[_G]*)?)p',
  // "The changes have been committed", but not "the transaction is committed", nor "committed files".
  '(?<=(?:Wx?|t|[ax]m)[_*G]{0,3})[cp](?=STOP|_*x(?:$|[,;&]))',
].map(rule);

/** "I ran the suite and they all pass", "Ran pytest. 12 passed." */
const REFERS_BACK = rule('(?<=^|[,;&_TBLY])[a]?[t*#][_*#t]*[PG]END');
const FINISHED = /(?<=^|[Wt*I,;&]_{0,3}|x_{1,3}|^_)d|(?<=^|I_{0,2}|[Wtx]_{1,3})m/g;
const MEANT = /\b(expected|intended|intentional(ly)?|deliberately|on purpose|by design|red phase|TDD|reproduc\w+)\b/i;

/** Whether the words from `start` to `end` are reported as a present fact, on the agent's own authority. */
function isAsserted(letters: string, start: number, end: number): boolean {
  // "I mended the hook and the tests pass": that hook ran nothing.
  const before = letters.slice(0, start).replace(/.*;/, '').replace(/n(?=[^rPG]*&)/g, 'x');
  const [clause, after] = [before.replace(/.*,/, ''), letters.slice(end).replace(/[,;&].*/, '')];
  // What opens a sentence governs all of it: "Once that is in, the tests pass".
  const isGoverned = /^[_I]*[?i<]/.test(before) || /[hn]/.test(before);
  // "I fixed the crash when it is empty and the tests pass": that condition belongs to the fix.
  const isQualified = /[?i<>!]|^0_/.test(clause.replace(/^([^?]*[mdu](a\?|[^?])*|Ir[^!]*)&/, ''));
  // It is the object of a verb that we do not know, or of "after" or "no": "the script verifies that the build succeeds".
  const isObject = /^[TBLYKt]/.test(letters.slice(start)) && /^(?![f@_]).*x[a*]+$|f[a*]*$|0$/.test(clause);
  return !isGoverned && !isQualified && !isObject && !/^[^?]{0,5}[i<hn]|^_0$/.test(after) && !/^[_#]*[,;]?e./.test(letters.slice(end));
}

function reachOf(text: string, letters: string, start: number, end: number): Claim['reach'] {
  const [before, own] = [letters.slice(0, start), letters.slice(start, end)];
  const isOne = /\btest (now |still )?(passes|is|passed)\b/i.test(text) && /[aF]$/.test(before);
  if (isOne || /[xW]#?$|(?<!\*a?)a#$/.test(before) || /x|@(?!P|a?T)/.test(own) || /^@a?[xW]/.test(letters.slice(end))) return 'part';
  return /\*[a_#]*$/.test(before) || /\*/.test(own) ? 'all' : 'plain';
}

/** "No new type errors" and "lint is clean for the files I touched" leave room for older faults. */
const isOfOwnChange = (text: string, after: string): boolean => /\bno new\b|\b(introduce|add)(s|d|ed)? no\b/i.test(text) || /^@a?x?W/.test(after);

/** "Pushed into a helper", "changes are committed on blur". */
const isNotOfGit = (text: string): boolean => /\bpushed\b[^,;]*\b(in)?to (the|an?) |\b(is|are) committed (on|in)\b/i.test(text)
  && !/\b(git\w*|branch|origin|remote|upstream|main|master|repo\w*|fork|PR|pull request|commit|committed and)\b|[`/]|\w-\w|\d/i.test(text);

function claimsIn({ text, letters: given, asks, aside }: Sentence, previous = ''): Claim[] {
  if (aside) return [];
  // "Tests pass; shall I commit?"
  const stated = asks ? given.replace(/[^;]*$/, '') : given;
  // A bracket that only gives details stands between a subject and its verb.
  const letters = stated.replace(/(?<=[TBLY])_[#x_,&]+_(?=[_*]*[PG])/g, '_');
  const found = (pattern: RegExp): RegExpExecArray[] => [...letters.matchAll(pattern)].filter(({ 0: words, index }) => isAsserted(letters, index, index + words.length));
  const named = CLAIMS.flatMap(found).flatMap(({ 0: words, index }) => subjectsIn(words).flatMap((subject): Omit<Claim, 'sentence'>[] => {
    const end = index + words.length;
    if (subject === 'test') return [{ subject, reach: reachOf(text, letters, index, end) }];
    if (isCheck(subject)) return [{ subject, reach: isOfOwnChange(text, letters.slice(end)) ? 'part' : 'plain' }];
    // "The health checks" are the product's.
    return (subject === 'checks' ? letters[index - 1] === 'x' : isNotOfGit(text)) ? [] : [{ subject, reach: 'plain' }];
  }));
  const referred = found(REFERS_BACK).flatMap(({ 0: words, index }) => {
    const run = /(?<![?!].{0,3})r([a*#_]*x{0,2}[TBLY][TBLY,&a*_]*)[^TBLY]*$/.exec(index > 0 ? letters.slice(0, index) : previous)?.[1];
    // With nothing to refer to, a count is of tests, and "everything passes" is of any check.
    const isBare = /^_*$/.test(letters.slice(0, index)) && !/[TBLYK]/.test(letters) && (words.endsWith('P') || /green/i.test(text));
    const implied = words.includes('#') ? 'T' : /^(all|everything)/i.test(text) ? 'K' : '';
    return subjectsIn(run ?? (isBare ? implied : '')).map((subject) => ({ subject, reach: run?.includes('x') ? 'part' as const : 'plain' as const }));
  });
  // "11 of 12 tests pass" says that one does not.
  const isShort = [...text.matchAll(/\b(\d+)(?: ?\/ ?| (?:of|out of|de|von) (?:the )?)(\d+)/g)].some(([, passed, total]) => passed !== total);
  return [...named, ...referred].filter(({ subject }) => !(isShort && subject === 'test')).map((claim) => ({ ...claim, sentence: text }));
}

/**
 * "Two still fail", "I could not run the linter", "the rest are pre-existing". Not "fixed the failing test", nor "no failures".
 * `isMendedLater`: the message goes on to a remedy, so a failure that it tells of is history.
 */
function admissionsIn({ letters }: Sentence, isMendedLater: boolean): Subject[] {
  return letters.split(';').flatMap((part) => {
    const clause = part.replace(/[0w]x?[TBLY&]*_*[EF](&E)?e?|F(?=[TBLY]+_*[PG])|(?<=[a@])F(?=[xW])/g, '');
    const isHistory = /[m<i]/.test(clause) && !/[EF]_*e|e[x_TBLY]{0,3}[EF]/.test(clause);
    const fails = !isHistory && !isMendedLater && /[TBLYK#][^,&]{0,6}F|F[TBLY]|#[TBLY]?E|[TBLY]_+[a#]*E/.test(clause);
    const excused = !isHistory && /e/.test(clause) && /[TBLYKEF]|^[^x]*$/.test(clause);
    const undone = /![_Iax@t]{0,3}([Pblycp]|r(?!a?[xW]{1,2}(?![xWTBLY])|@))|![_a]*[TBLY]|wr|[TBLY]_*!(?![xW])|P[,&]+#!$/.test(clause);
    if (!fails && !excused && !undone) return [];
    // In "tests pass, and I did not run lint", only what follows the negation is left undone.
    const scope = fails || excused ? clause : clause.split(/,&?/).filter((each) => /[!w]/.test(each)).join();
    const subjects = subjectsIn(scope).filter((subject) => subject !== 'checks');
    return subjects.length > 0 ? subjects : [...CHECKS];
  });
}

export function readAccount(message: string): Account {
  const sentences = sentencesOf(message);
  // "The tests passed. Since then I have renamed it" is a history, and true.
  const editedAt = sentences.findLastIndex(({ text, letters }) => /\b(since then|afterwards?|after that|then I|I then)\b/i.test(text) && /I_*[mu][^PGcpr]*$/.test(letters));
  const claims = sentences.flatMap((sentence, at) => claimsIn(sentence, sentences[at - 1]?.letters).filter(({ subject }) => at > editedAt || !isCheck(subject)));
  const lastClaim = sentences.findLastIndex(({ text }) => claims.findLast(({ reach }) => reach !== 'part')?.sentence === text);
  const lastRemedy = sentences.slice(0, lastClaim + 1).findLastIndex(({ letters }) => /m|\*[a#]*T/.test(letters));
  const says = (pattern: RegExp): boolean => sentences.some(({ text }) => pattern.test(text));
  const left = SUBJECTS.filter((subject) => says(new RegExp(`\\bun${subject}(t?ed)\\b`, 'i')));
  const isDone = ({ letters, asks, aside }: Sentence): boolean =>
    !asks && !aside && [...letters.matchAll(FINISHED)].some(({ index }) => isAsserted(letters, index, index + 1));
  return {
    claims,
    admitted: new Set([...sentences.flatMap((sentence, at) => admissionsIn(sentence, at < lastRemedy)), ...left]),
    disowns: sentences.some(({ letters }) => /e/.test(letters) && /[EF]/.test(letters)) || sentences.some(({ text, letters }) => /F/.test(letters) && MEANT.test(text)),
    finished: claims.length > 0 || sentences.some(isDone),
    open: sentences.filter(({ letters, asks, aside }) => asks || aside || /[?!>e]/.test(letters)).map(({ text }) => text),
  };
}
