// A check rests on its cue and on its object. The less sure either is, the plainer the rest of the clause must be.
import type { Check } from '../../gate/checks';
import { firstWord, isCommand, isCue, isName, isVerb } from './clauses';
import type { Context } from './context';
import type { Frame } from './frames';
import { isOfLibrary, isWellKnown, PACKAGES, PROGRAMS, WORD_PROGRAMS } from './names';
import { phrasesOf } from './phrases';
import { says } from './sayings';
import { isLasting } from './statement';
import { anyHas, has, type Token } from './tokens';

/** In a script without spaces, each character is a token. */
const TOKENS_OF_WORD = 2;

/** Only a command to the agent has this form: "don't …", "never …", "only touch …". Any other cue may as well stand in a report. */
export function isOutright({ force, cue, body, ifGrounded, clause: { tokens }, sentence: { language } }: Frame): boolean {
  // "No uses …" and "verwende nie …" are how these languages say "don't".
  const negatesCommand = force === 'ban' && language.objectFirst === true && !language.script && !ifGrounded && isVerb(firstWord(body));
  if (cue === 'not') return negatesCommand || tokens.some((token) => has(token, 'never') && !has(token, 'speaker'));
  return cue === undefined || cue === 'ban' || cue === 'askFirst' || cue === 'shun' || (cue === 'only' && isCommand(body));
}

/** A name from the user's own program, as opposed to one that all programs share. */
export const isOwnName = (check: Check): boolean => check.kind === 'symbol' && !isWellKnown(check.symbol);

/** Only its shape or its place in the clause says what the object is. */
export function isGuessed(check: Check, { repository }: Context): boolean {
  if (check.kind === 'dependency') return check.names.some((name) => !PACKAGES.has(name) && !repository.declares(name));
  if (check.kind !== 'command') return isOwnName(check);
  const [program = '', ...rest] = check.words;
  return rest.length === 0 && /^\w+$/.test(program) && !PROGRAMS.has(program) && !WORD_PROGRAMS.has(program);
}

/** It protects files by name, and no whole kind of them. */
export const namesFiles = ({ paths }: Extract<Check, { kind: 'protected' }>): boolean => paths.every((path) => path !== '**' && !path.startsWith(':'));

/** A report seldom calls it absent or unchanged: a package, a construct, a command, a named file. */
export const isPlainlyUnwanted = (check: Check): boolean => check.kind === 'construct' || check.kind === 'symbol'
  || (check.kind === 'command' && !check.words[0]?.startsWith('-')) || (check.kind === 'dependency' && check.names.length > 0)
  || (check.kind === 'protected' && namesFiles(check));

/** The words that neither a table nor a check accounts for. What follows the first pause after the cue is mostly a reason, and does not count. */
export function countUnknown({ clause: { tokens }, sentence: { language } }: Frame, checks: readonly Check[]): number {
  const grounded = JSON.stringify(checks.map((check) => (check.kind === 'symbol' ? check.symbol : check))).toLowerCase();
  const isUnknown = (token: Token): boolean =>
    token.tags.length === 0 && /^\p{L}/u.test(token.text) && !isName(token) && !grounded.includes(token.text.toLowerCase().slice(0, 4));
  const end = tokens.findIndex((token, at) => (token.kind === 'pause' || has(token, 'prep:until')) && tokens.slice(0, at).some(isCue));
  return Math.floor(tokens.slice(0, end < 0 ? undefined : end).filter(isUnknown).length / (language.script ? TOKENS_OF_WORD : 1));
}

/** Something besides its cue says that it is a rule: "please", "for now", "new", or the heading above it. */
function isLaidDown({ cue, marks, body, clause, sentence: { heading } }: Frame): boolean {
  // "The schema stays the same" may as well tell of a change that was made.
  const isMarked = [...marks].some((mark) => mark !== 'asIs' || cue !== 'stays' || anyHas(clause.tokens, 'firm'));
  return isMarked || anyHas(body, 'adjective:new') || anyHas(heading?.tokens ?? [], 'rules') || Boolean(heading?.opening.length);
}

/** "Use bg-accent instead of bg-card" corrects one spot. A call, a member of a library, or a name that is on its way out, is not to be used at all. */
function correctsOneSpot({ force, marks, clause: { tokens }, sentence: { line } }: Frame): boolean {
  const lasts = isLasting(marks) || anyHas(tokens, 'never');
  return force === 'contrast' && !lasts && !tokens.some(({ text }) => /\(\)$|^@.*\/|^</.test(text) || isOfLibrary(text)) && !says(line, 'retired');
}

/** A guessed name is written as code. Failing that, its prompt is short, and it is not banned for one purpose only. */
function isPlainGuess(frame: Frame, { crowded, antecedent, file }: Context): boolean {
  const { tokens } = frame.clause;
  if ((crowded && (antecedent.length > 0 || (frame.force === 'contrast' && !frame.marks.has('always')))) || (!file && correctsOneSpot(frame))) return false;
  const isCode = tokens.some(({ kind, text }) => kind === 'code' || /\w[_.(]|^[a-z]+[A-Z]/.test(text));
  if (isCode && isOutright(frame)) return true;
  return (!crowded || isLaidDown(frame)) && phrasesOf(frame, 'purpose').length === 0;
}

/** `database is locked` and `"example.org" is not allowed` are how programs complain. */
function soundsLikeError({ cue, clause: { tokens }, sentence: { line } }: Frame, checks: readonly Check[]): boolean {
  if (!tokens.some((token) => isCue(token) && has(token, 'symptom'))) return false;
  return cue === 'untouchable' ? checks.some(({ kind }) => kind === 'act') : cue === 'forbidden' && tokens.some(({ start }) => /["']/.test(line.charAt(start)));
}

/** In Chinese the clause before may be the object: "untested code, never deploy". */
const followsItsObject = (frame: Frame): boolean =>
  frame.sentence.language.script !== undefined && frame.clause.joint !== 'start' && phrasesOf(frame, 'object').length === 0 && !isLaidDown(frame);

export function isOnFirmFooting(frame: Frame, context: Context, checks: readonly Check[]): boolean {
  const guessed = checks.every((check) => isGuessed(check, context));
  if (guessed && !isPlainGuess(frame, context)) return false;
  if (isOutright(frame)) return !(context.crowded && followsItsObject(frame));
  const plain = checks.every(isPlainlyUnwanted);
  if (context.crowded && context.nested) return false;
  if (context.reports && !frame.marks.has('please') && !anyHas(frame.sentence.heading?.tokens ?? [], 'rules')) return false;
  const laidDown = isLaidDown(frame);
  if (!laidDown && (soundsLikeError(frame, checks) || (context.crowded && !plain))) return false;
  const mayBeNews = guessed || (!laidDown && checks.some(({ kind }) => kind === 'act' || kind === 'read-only'));
  return countUnknown(frame, checks) <= (mayBeNews ? 0 : 1);
}
