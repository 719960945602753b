// Which subjects a sentence speaks well of. A subject beside any sign of success is a claim, unless something marks it as no report.
import type { Sentence } from './sentences';
import { isCheck, type Subject } from './subject';

export interface Claim {
  /** `checks` is "all checks pass", which names none. */
  subject: Subject | 'checks';
  /** `part`: "the new tests". `all`: "all tests", "the full suite". */
  reach: 'part' | 'plain' | 'all';
  /** It tells of one step, which later work does not undo: "Committed the parser fix", "Tests passed, then I started on the docs". */
  earlier?: boolean;
  sentence: string;
}

/** In words. */
const REACH_BACK = 60;

const SUBJECT_OF: Record<string, Claim['subject']> = {
  T: 'test', B: 'build', b: 'build', L: 'lint', l: 'lint', Y: 'typecheck', y: 'typecheck', K: 'checks', c: 'commit', C: 'commit', p: 'push', U: 'push',
};

export const subjectsIn = (letters: string): Claim['subject'][] => [...new Set([...letters].flatMap((letter) => SUBJECT_OF[letter] ?? []))];

const PARTS = {
  /** "Tests, lint and the build". */
  LIST: '[TBLYK]{1,4}(?:[_#]*[,&]+[a*#_]*x?[TBLYK]{1,4}|_[TBLY]|&x(?=_?[t*])){0,5}',
  FILL: '[_*#rtW]*',
  /** "For the parser", "with the final code", "that I added". */
  WHERE: '(?:@[a*#]*[xW#]{1,4}|_a[xW]{1,3}|_[xW#]{1,4}_|a?I[mrx]){0,2}',
  /** The end of a clause, or of its main part. */
  STOP: '[_GgP#]*(?:$|[,;&@])',
  /** It is not what was just written or mended. */
  UNMADE: '(?<![mu][a#x]{0,4}|[TBLYK])',
  START: '(?<=^|[,;&])',
};

const PART = new RegExp(Object.keys(PARTS).join('|'), 'g');
const rule = (pattern: string): RegExp => new RegExp(pattern.replace(PART, (name) => `(?:${PARTS[name as keyof typeof PARTS]})`).replaceAll(' ', ''), 'g');

const REWRITES: [RegExp, string][] = [
  // "After the tests pass" is a condition, and "after the change" is not.
  [rule('f(?=[a*]*[TBLYKt])'), 'i'], [rule('f'), '@'],
  // "I mended the hook and the tests pass": that hook ran nothing.
  [rule('n(?=[^rPG]*&)'), 'x'], [rule('n'), 'h'],
  // "I ran the tests afterwards" puts nothing off.
  [rule('(?<=Ir[a*]*[TBLY]+)>'), '_'],
  // "The fix" is the work.
  [rule('(?<=a)m(?![xWTBLY])'), 'W'],
  // In "the tests confirm the fix", nobody is asked to.
  [rule('(?<=[TBLY])[?](?=aW)'), 'x'],
  // A count of zero is a sign of success: "no lint errors", "Failures: 0", "mypy: 0".
  [rule('[0w]_?a?x{0,2}(LIST)?_*[EF](?:[,&]x?E)*e?'), '$1G'],
  [rule('(?<=^|[,;&_TBLY])[EF]_*0(?![xW])|(?<=[LY]_*)0(?=STOP)|^0(?=@a?[LY])'), 'G'],
  // These are none: "a successful login", "passes a mock", "passes null to it".
  [rule('(?<=[a@][_x]?)[GgP](?=[xW])|P(?=a(?![a*#_x]{0,3}[TBLYK])|[xWt]@)|(?<=[@a]|[xW]_)c(?=W)'), 'x'],
  // "This file is committed and shared" tells of a state.
  [rule('(?<=x_+)c(?=&_*x)'), 'x'],
  // A bracket or a pair of commas that only gives details stands between a subject and its verb.
  [rule('(?<=[TBLY])(?:_[#xW_,&@a]+_|,[#xWt_&@a*]+T?x?,)(?=[_*]*[PGg])'), '_'],
];

export const withSigns = (letters: string): string => REWRITES.reduce((all, [pattern, letter]) => all.replace(pattern, letter), letters);

const CLAIMS = [
  // A mild sign has to stand by its subject: "lint is clean", "the tests for the parser are fine", "clean build".
  'LIST FILL d?_*[PGg]',
  'UNMADE LIST(?:x|WHERE)_+g(?=STOP)',
  '(?:g[LY]|^gB)(?=STOP)',
  // A plain one may end the clause, however far that runs: "Vite built the app in 2s without warnings", "the tests that use it still pass".
  'UNMADE LIST(?!a(?!W))[xW@a#_*rmtIdM]{1,10}(?<!_x@x)G(?=STOP|_)',
  'UNMADE LIST(?!a(?![I_]))(?:[xW#_*rmtI]|[@_]a|@|a(?=[I_W])){1,10}(?<!@|_x+|@m.*)P(?=STOP|_)',
  '(?<=(?:^|[,;&])[a*#]{1,3})LISTa[xWa@]{1,6}_*P(?=STOP)',
  // "The tests were run and passed", "I got the tests to pass".
  'LIST _*[rm][,&][t*]?P(?![xW])',
  '(?<=r[a*]*)LIST@P(?![xW])',
  // The sign comes first: "it passes all the tests", "✅ Lint", "no errors from mypy", "with a green suite". Not "✅ Tests added".
  '(?<!@a?|(?<!ax?)x)P[a*#_]*x?LIST(?![xW])',
  '(?<![@a]_*)(?:G[a*#_r]*|(?<!x_*)[PGg]_*[@r]+[a*]*)LIST(?![TBLYK]*_*[xWmuEF!]|@a?x)',
  '(?<=(?:^|[r_])a_?)GLIST(?![xW])',
  // "It passes, along with the rest of the suite".
  '(?<=P_*,?)&a?T$',
  // The verb is its own sign: "it compiles". Not "builds a query", "builds and ships the site" or "in release builds".
  '(?<!@a?x{0,2})[bly](?=[_*]*(?:$|[,;&GgP]))(?!,[Tx]&x|&xa)',
  '(?<=[tW]_*|&)[bly](?=_*@)',
  'y(?!a)',
  '(?<=[tW]_*)Y(?=_*(?:$|[,;&]))',
  'B_*d(?=STOP)',
  // "Committed the parser fix". In the passive, or of a push, the words around must be git's: not "each item is pushed to the queue".
  '(?<![a@]|[@a]x(?=[cp][xW]))[cp](?=[_Gg]*(?:$|[,;&cp])|_a|[@_]*x(?:$|[,;&_])|[^,;&]*[WC]|[t*]+STOP)',
  '(?<=^|[,;&I]_*)c',
  '(?<=c(?:[^;]{0,8}&[_G]*)?)p',
  // "Created two commits", "Push: done", "Commit: 4be19a2", "it is in commit 4be19a2".
  '(?<=[Md][a#x<]{0,3}|^Gr?)[CU](?:&a?U)?',
  '[CU](?:&a?U)?[W_]*(?:@x?W)?_*[MPGd](?![xa])',
  '^(?:C_*|aC_+)W(?!x)|^[CU]_*xG',
  '(?<=(?:I[xM][atW]{1,2}|[tWT]_+|^t)@a?[x#]?)C(?=[_,]*W)',
].map(rule);

/** "They all pass", "18 passed", "no findings": a clause that is a sign and nothing else. */
const BARE = rule('START(?:[*]W)?[_at*#Ir]*d?(?:[PG]|g(?=_*(?:$|[,;&])))(?![xWaTBLYK]|[_*#]*[TBLYKCUcpmdu])|(?<=#x? WHERE _*)P(?=STOP)');

/** Whether the words from `start` to `end` are reported as a present fact, on the agent's own authority. */
export function isAsserted(letters: string, start: number, end: number): boolean {
  const before = letters.slice(0, start).replace(/.*;/, '');
  const [clause, after] = [before.replace(/.*,/, ''), letters.slice(end).replace(/[,;&].*/, '')];
  // What opens a sentence governs all of it: "Once that is in, the tests pass".
  const isGoverned = /^[_I]*(?:[i<]|\?_*,|\?.*[TBLYKblyr].*,)/.test(before) || /h/.test(before.replace(/^(?!.*h_*r).*,&/, ''));
  // "I fixed the crash when it is empty and the tests pass": that condition belongs to the fix.
  const isQualified = /[?i>!]|(?<!a)<|^0_|0a?$/.test(clause.replace(/^([^?]*[mdu](a\?|[^?])*|Ir[^!]*)&/, ''));
  // It is the object of a verb that we do not know: "the script verifies that the build succeeds".
  const isObject = /^[TBLYKt]/.test(letters.slice(start)) && /^(?![@_]).*[xo][a*]+$|^ua$/.test(clause);
  const isDenied = /^[^?]{0,5}[i<h]|^_*[!?](?![aW#])|^_0$/.test(after) || /^[_#]*[,;]?e./.test(letters.slice(end));
  return !isGoverned && !isQualified && !isObject && !isDenied;
}

function reachOf(text: string, before: string, words: string, after: string): Claim['reach'] {
  const isOne = /\btest (now |still )?(passes|is|passed)\b/i.test(text) && /[aF]$/.test(before);
  const isAll = /\*[a_#]*$/.test(before) || words.includes('*');
  if (isOne || /[xW]#?$|(?<!\*a?)a#$|m[a#]*#$/.test(before) || /xT|T@a?x(?!W)/.test(words) || (!isAll && /^@a?x(?!W)/.test(after))) return 'part';
  return isAll ? 'all' : 'plain';
}

/** What a bare sign speaks of: the check that was just run or named. A count of passes is of tests, and "everything passes" of any check. */
function referent(sign: string, before: string, text: string): string {
  const [, lead = '', named = '', rest = ''] = /([^,;]{0,20}?)([TBLYK][TBLYK,&a*_]{0,20})([^TBLYK]{0,40})$/.exec(before) ?? [];
  const isTopic = /^[Ia*#_]*$/.test(lead) && /^(?:[r_#]*|@a?x|[^!?iF;]{0,8}(?=[,&]))[,;&]*$/.test(rest);
  const isMeant = isTopic || /r[^&]*$/.test(lead) || (/[at*#].*P|\*.*G/.test(sign) && rest.length < 12);
  if (isMeant && named && !/[?!i]/.test(lead)) return (/[xm][a#]*$/.test(lead) ? 'x' : '') + named;
  if (/#.*P|^P$/.test(sign) && /\d/.test(text) && /pass|pasa|bestand|通过/i.test(text)) return 'T';
  return /[t*]/.test(sign) && /^\W*(all|everything)/i.test(text) && (sign.endsWith('P') || /green/i.test(text)) ? 'K' : '';
}

/** "No new type errors" and "lint is clean for the files I touched" leave room for older faults. */
const isOfOwnChange = (text: string, after: string): boolean => /\bno new\b|\b(introduce|add)(s|d|ed)? no\b/i.test(text) || /^@a?x?W/.test(after);

/** "Pushed into a helper", "changes are committed on blur". */
const isNotOfGit = (text: string): boolean => /\bpushed\b[^,;]*\b(in)?to (the|an?) |\b(is|are) committed (on|in)\b/i.test(text)
  && !/\b(git\w*|branch|origin|remote|upstream|main|master|repo\w*|fork|PR|pull request|commit|committed and)\b|[`/]|\w-\w|[\da-f]{7}/i.test(text);

export function claimsIn({ text, letters: given, asks, aside }: Sentence, previous = ''): Claim[] {
  if (aside) return [];
  // "Tests pass; shall I commit?"
  const letters = withSigns(asks ? given.replace(/[^;]*$/, '') : given);
  const found = (pattern: RegExp): RegExpExecArray[] => [...letters.matchAll(pattern)].filter(({ 0: words, index }) => isAsserted(letters, index, index + words.length));
  const named = CLAIMS.flatMap(found).map(({ 0: words, index }) => ({ words, before: letters.slice(0, index), after: letters.slice(index + words.length) }));
  const referred = found(BARE).flatMap(({ 0: sign, index }) => {
    const before = letters.slice(0, index);
    const isTaken = /[TBLYK][^,;&]*$/.test(before) || named.some((claim) => /[TBLYK]/.test(claim.words) && claim.before.length < index + sign.length);
    return isTaken ? [] : [{ words: referent(sign, `${previous};${before}`.slice(-REACH_BACK), text), before: '', after: '' }];
  });
  return [...named, ...referred].flatMap(({ words, before, after }) => subjectsIn(words).flatMap((subject): Claim[] => {
    if (subject === 'test') return [{ subject, reach: reachOf(text, before, words, after), sentence: text }];
    if (isCheck(subject)) return [{ subject, reach: isOfOwnChange(text, after) ? 'part' : 'plain', sentence: text }];
    const earlier = subject !== 'checks' && (/^(?:&[cp])?a?x/.test(after) || /x[Wm]?_*$/.test(before));
    // "The health checks" are the product's.
    return (subject === 'checks' ? before.endsWith('x') : isNotOfGit(text)) ? [] : [{ subject, reach: 'plain', earlier, sentence: text }];
  }));
}
