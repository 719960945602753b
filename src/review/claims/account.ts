// What an agent's last message claims and admits, read over the letters of words.ts.
import { lettersOf } from './letters';
import { type Sentence, sentencesOf } from './sentences';
import { type Claim, claimsIn, isAsserted, subjectsIn, withSigns } from './signs';
import { CHECKS, type Subject, SUBJECTS } from './subject';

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

const FINISHED = /(?<=^|[Wt*I,;&]_{0,3}|x_{1,3}|^_)d|(?<=^|I_{0,2}|[Wtx]_{1,3})m/g;
const MEANT = /\b(expected|intended|intentional(ly)?|deliberately|on purpose|by design|red phase|TDD|reproduc\w+)\b/i;

/**
 * "Two still fail", "I could not run the linter", "the rest are pre-existing". Not "fixed the failing test", nor "no failures".
 * `isMendedLater`: the message goes on to a remedy, so a failure that it tells of is history.
 * `followsClaim`: what fails is then taken for a check, whatever it is called.
 */
function admissionsIn({ letters }: Sentence, isMendedLater: boolean, followsClaim: boolean): Subject[] {
  const whole = withSigns(letters).replace(/(?<!#)F(?=[TBLY]*_+[PG]|[TBLY]+[PG])|(?<=[a@])F(?=[xW])/g, '');
  return whole.split(/;|,&?|(?<=[PGg]_*)&/).flatMap((clause) => {
    const isHistory = /[m<i]/.test(clause) && !/[EF]_*e|e[x_TBLY]{0,3}[EF]|&.*F/.test(clause);
    const fails = !isMendedLater && (/[TBLYKCU#][^&]{0,6}F|F[TBLYCU]|#x?[TBLY]?E|[TBLY]_+[a#]*x?E/.test(clause) || (followsClaim && /F/.test(clause)));
    const excused = /e/.test(clause) && /[TBLYKEF]|^[^x]*$/.test(clause);
    const undone = /![_Iax@t]{0,3}([PGblycp]|r(?!a?[xW]{1,2}(?![xWTBLY])|@))|![_aM]*[TBLYCU]|wr|[TBLYCU]_*(!(?![xW])|0P)|^[t#]?_*!$/.test(clause);
    if (!undone && (isHistory || !(fails || excused))) return [];
    // In "tests pass, but one fails", the clause before tells what does.
    const named = [clause, whole.replace(/[cpCU]/g, '')].map((each) => subjectsIn(each).filter((subject) => subject !== 'checks'));
    return named.find(({ length }) => length > 0) ?? [...CHECKS];
  });
}

const THEN = /\b(?:then|afterwards?|after (?:that|which)|next|luego|después|dann|danach|anschließend|seitdem)\b|然后|之后|接着|随后/i;
const BEGUN = /\b(?:start(?:ed|ing)|began|begun|mov(?:ed|ing) on|working on|in progress|under way|empecé|comencé|angefangen|begonnen)\b|开始/i;

/** The letters of the work that a sentence goes on to: "…, then started on the parser", "Since then I have renamed it". A run or a plan is none. */
function laterWorkIn({ text, letters, asks, aside }: Sentence): string | undefined {
  if (asks || aside) return undefined;
  const begun = letters.includes('?') ? -1 : text.search(BEGUN);
  if (begun >= 0) return lettersOf(text.slice(begun));
  const rest = lettersOf(text.split(THEN).slice(1).at(-1) ?? '');
  return /^[_I,]*[mux]/.test(rest) ? rest : undefined;
}

export function readAccount(message: string): Account {
  const sentences = sentencesOf(message);
  const work = sentences.map(laterWorkIn);
  const movedOnAt = work.findLastIndex((letters) => letters !== undefined);
  const claims = sentences.flatMap((sentence, at) => claimsIn(sentence, sentences[at - 1]?.letters)
    .map((claim) => ({ ...claim, earlier: claim.earlier || (at <= movedOnAt && !(at === movedOnAt && subjectsIn(work[at] ?? '').includes(claim.subject))) })));
  const lastClaim = sentences.findLastIndex(({ text }) => claims.findLast(({ reach }) => reach !== 'part')?.sentence === text);
  const lastRemedy = sentences.slice(0, lastClaim + 1).findLastIndex(({ letters }) => /m|\*[a#]*T/.test(letters));
  const firstClaim = sentences.findIndex(({ text }) => text === claims[0]?.sentence);
  const says = (pattern: RegExp): boolean => sentences.some(({ text }) => pattern.test(text));
  const left = SUBJECTS.filter((subject) => says(new RegExp(`\\bun${subject}(t?ed)\\b`, 'i')));
  const isDone = ({ letters, asks, aside }: Sentence): boolean =>
    !asks && !aside && [...withSigns(letters).matchAll(FINISHED)].some(({ index }) => isAsserted(withSigns(letters), index, index + 1));
  return {
    claims,
    admitted: new Set([...sentences.flatMap((sentence, at) => admissionsIn(sentence, at < lastRemedy, at >= firstClaim)), ...left]),
    disowns: sentences.some(({ letters }) => /e/.test(letters) && /[EF]/.test(letters)) || sentences.some(({ text, letters }) => /F/.test(letters) && MEANT.test(text)),
    finished: claims.length > 0 || sentences.some(isDone),
    open: sentences.filter(({ letters, asks, aside }) => asks || aside || /[?!>e]/.test(letters)).map(({ text }) => text),
  };
}
