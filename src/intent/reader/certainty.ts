// A check needs a plain cue that is addressed to the agent, and an object that is grounded for certain. These find what falls short.
import type { Check } from '../../gate/checks';
import { firstWord, isAside, isCue, isName, isSeparator, isThing, isVerb } from './clauses';
import type { Context } from './context';
import { EVERYDAY } from './everyday';
import { isGuessed, isOnFirmFooting, isOutright, isOwnName } from './footing';
import { type Frame, spanOf } from './frames';
import { PACKAGES } from './names';
import { OVERREACHES } from './overreach';
import { phrasesOf, wordsIn } from './phrases';
import { endsInColon } from './sentences';
import { isForATime, isReadOnly } from './statement';
import { concernsProduct, speaksOf } from './themes';
import { anyHas, has, isA, type Token } from './tokens';

const MAX_TERSE = 8;

const tokensBefore = ({ clause, sentence }: Frame): Token[] => sentence.tokens.filter(({ start }) => start < (clause.tokens[0]?.start ?? 0));

/** "Query sessions instead of the users table" says what to build. "Use pathlib instead of os.path" rules something out. */
export function detailsTask({ body, clause }: Frame, { deed, nested, commanded, repository, proposed }: Context, checks: readonly Check[]): boolean {
  const choosesMeans = !nested && (deed === 'use' || deed === 'run');
  const namesDeed = !nested && body.some(({ inflected }) => inflected === 'doing');
  // "Instead of using fetch, try the browser" is advice on one step.
  if (clause.joint === 'start' && !commanded) return checks.length > 0;
  return checks.some((check) => {
    switch (check.kind) {
      case 'kept': case 'read-only': return true;
      // "Instead of deleting the files" is about those files.
      case 'protected': return nested === true || deed === 'none' || check.paths.includes('**');
      case 'dependency': return !commanded && check.names.some((name) => !PACKAGES.has(name) && !repository.declares(name) && !proposed?.has(name));
      case 'act': case 'command': return !choosesMeans && !namesDeed && !anyHas(clause.tokens, 'never');
      default: return isOwnName(check) && !(choosesMeans && commanded);
    }
  });
}

/** "Don't polish code, comments or docs" has a verb that we lack, and "don't run tests for:" or "don't implement:" goes on in the next lines. */
function isHalfUnderstood({ clause: { tokens }, body, predicates, sentence }: Frame): boolean {
  const [verb, object] = body.filter((token) => !isAside(token));
  const isUnknown = (verb?.tags.length === 0 || has(object, 'article')) && /^[a-z-]+$/i.test(verb?.text ?? '')
    && object !== undefined && !isSeparator(object);
  const lacksVerb = anyHas(tokens, 'auxiliary') && isUnknown && predicates[0]?.heads.length === 0;
  const isOpen = has(tokens.at(-1), 'prep:for', 'prep:if', 'prep:except') || (body.length === 1 && isA(body[0], 'verb') && tokens.at(-1) === sentence.tokens.at(-2));
  return lacksVerb || (isOpen && endsInColon(sentence.line));
}

/** "Don't just edit the tests, fix the code too" and "not just the parser" want both. */
function asksForMore({ force, clause: { tokens }, sentence }: Frame): boolean {
  if (tokens.some((token, at) => has(token, 'cue:not') && !has(token, 'never') && has(tokens[at + 1], 'cue:only', 'mark:just'))) return true;
  const next = tokens[tokens.findIndex((token) => has(token, 'auxiliary')) + 1];
  return force === 'ban' && anyHas(tokens, 'auxiliary') && (has(next, 'cue:only') || (has(next, 'mark:just') && anyHas(sentence.tokens.slice(1), 'mark:also')));
}

/** "Don't commit until the transaction is valid" and "the post URL cannot change" may well be about the program. */
function mayDescribeProgram(frame: Frame, checks: readonly Check[]): boolean {
  const keepsPlainWord = (check: Check): boolean => check.kind === 'kept' && frame.body.some((token) => token.text === check.symbol && !isName(token));
  if (frame.cue === 'cannot') return checks.some(keepsPlainWord);
  if (frame.cue === 'stays') return concernsProduct(frame) && checks.some((check) => check.kind === 'kept' && /^[a-z]+$/.test(check.symbol ?? ''));
  return speaksOf(frame, 'runtime') && checks.some(({ kind }) => kind === 'act');
}

/** "No PR, no branch, still useless", "no migrations to apply" and "I don't want those style changes" tell of what is there, or is not. */
function tellsOfState({ cue, clause, marks, predicates, sentence }: Frame, checks: readonly Check[]): boolean {
  if (cue !== 'no') return false;
  // "No Map and Location are there already" answers, and then tells of both.
  const [and, , verb] = sentence.tokens.filter(({ start }) => start >= spanOf(clause.tokens)[1]);
  if (clause.tokens.length === 2 && has(and, 'and') && has(verb, 'is') && clause.joint === 'start') return true;
  // "No -put it in the list" has a dash.
  if (checks.some((check) => check.kind === 'command' && /^-[a-z]{3,}$/.test(check.words[0] ?? ''))) return true;
  const makes = checks.every((check) => check.kind === 'act' || (check.kind === 'kept' && !check.symbol) || (check.kind === 'protected' && String(check.ops) === 'create'));
  const complains = marks.size === 0 && sentence.tokens.some((token) => has(token, 'symptom') && !isCue(token));
  const isPointedAt = phrasesOf({ predicates }, 'object').some(({ trimmings }) => anyHas(trimmings, 'pronoun'));
  return (makes && (complains || phrasesOf({ predicates }, 'purpose')[0]?.words.length === 1))
    || (isPointedAt && checks.some(({ kind }) => kind === 'protected'));
}

/** "(not :latest)", "(no `ansible_` prefix)" and "the vendored files (do not modify)" explain what stands before them. */
function isGloss({ clause, cue, predicates, marks, sentence }: Frame, checks: readonly Check[], { commanded, afterRemark, antecedent }: Context): boolean {
  if (!/[(（]/.test(clause.link?.text ?? '') || commanded) return false;
  const followsNoun = afterRemark === true && !anyHas(sentence.tokens.filter(({ end }) => end <= (clause.link?.start ?? 0)), 'is', 'subject', 'we');
  const labels = followsNoun && antecedent.length === 0 && !isForATime(marks) && predicates.every(({ heads, phrases }) => heads.length > 0 && phrases.length === 0);
  return labels || cue === 'not' || (cue === 'no' && checks.some(isOwnName));
}

/** In a briefing, an aside details its step, an item that only tells gives the form of the report, and a line that opens with a flag describes it. */
function detailsBriefing(frame: Frame, checks: readonly Check[], { crowded }: Context): boolean {
  const { force, clause, marks, sentence: { listed, heading } } = frame;
  if (!listed || isForATime(marks)) return false;
  const before = tokensBefore(frame);
  if (/^--\w/.test(before[0]?.text ?? '') && before.some(({ text }) => text === ':')) return true;
  const isAsideOfItem = before.findLast(({ kind, text }) => kind === 'pause' && /[()（）]/.test(text))?.text.match(/[(（]/);
  const shapesReport = force === 'restrict' && isReadOnly(checks) && !anyHas(heading?.tokens ?? [], 'rules');
  return crowded === true && (shapesReport || (Boolean(isAsideOfItem) && clause.joint === 'comma'));
}

/** Under "write a script that would:", each item says what the script does, and under "verify:" what should be found. */
function listsBehaviour(frame: Frame): boolean {
  const words = frame.sentence.heading?.tokens.filter(({ kind }) => kind !== 'pause') ?? [];
  const [subject, last] = words.slice(-2);
  if (has(firstWord(words), 'verb:inspect', 'verb:tell') && !isOutright(frame) && !anyHas(words, 'rules')) return true;
  return has(last, 'that') || (has(last, 'modal', 'is') && has(subject, 'that', 'pronoun'));
}

/** "Duplicate Player instances are not allowed" is how programs complain, and the "that" of "I don't want that" is a state of affairs. */
function mayComplain({ cue, clause: { tokens }, body }: Frame, checks: readonly Check[], { antecedent, afterError, language }: Context): boolean {
  if (afterError && (cue === 'no' ? checks.every(isOwnName) : anyHas(tokens, 'symptom'))) return true;
  if (!checks.some(isOwnName)) return false;
  // Where the object may come first, a bare "not" after a verb and its object describes that object.
  if (cue === 'not' && language.objectFirst) return isVerb(firstWord(tokens)) && !isCue(tokens.filter((token) => !isAside(token))[1]);
  if (cue === 'no') return antecedent.length > 0 && anyHas(body, 'that') && !body.some(isName);
  return cue === 'forbidden' && anyHas(tokens, 'symptom') && body.some((token) => token.tags.length === 0 && !isName(token));
}

/** With no verb, a cue takes its sense from its sentence. "One route to the page, nothing else" limits no files, and "it reads a, never b" bans nothing. */
function leansOnOtherMatter({ cue, verbs, commands, clause, sentence }: Frame, checks: readonly Check[]): boolean {
  if (verbs.length > 0 || clause.joint === 'start') return false;
  if (cue === 'not') return !commands && sentence.tokens.length > MAX_TERSE && checks.every(isOwnName);
  const namesFile = (token: Token): boolean => isName(token) || isA(token, 'group') || has(token, 'noun:files', 'noun:thisFile', 'folder');
  return cue === 'no' && sentence.tokens.length > MAX_TERSE && checks.some(({ kind }) => kind === 'only-paths') && !sentence.tokens.some(namesFile);
}

/** Where the object may come first, it is often left out too: "可以调用，但不要改动" keeps one thing, and holds no work back. */
function lacksObject({ force, marks, predicates, clause, sentence }: Frame, checks: readonly Check[]): boolean {
  if (!sentence.language.objectFirst || force !== 'ban' || !isReadOnly(checks) || isForATime(marks)) return false;
  return anyHas(clause.tokens, 'is', 'adjective:other')
    || (clause.joint !== 'start' && predicates.every(({ phrases }) => phrases.every(({ words }) => words.length === 0)));
}

/** Chinese has no form for a command, so a bare "not" after a subject or a report tells what something does: "脚本只清 build/，不碰 vendor/". */
function describes({ cue, clause: { tokens }, sentence, commands, marks }: Frame, checks: readonly Check[], { afterRemark }: Context): boolean {
  if (!sentence.language.script || marks.has('always') || isForATime(marks)) return false;
  const lead = tokens.slice(0, tokens.findIndex(isCue)).filter((token) => !isAside(token) && !has(token, 'we'));
  // A verb before the cue is that of a condition, or of another clause that ran on.
  if (lead.some((token) => has(token, 'is') || (isA(token, 'verb') && !isThing(token) && !has(token, 'verb:use')))) return true;
  const followsReport = sentence.tokens[0] !== tokens[0] && !commands && (afterRemark === true || checks.some(({ kind }) => kind === 'protected')) && !isReadOnly(checks);
  if (cue === 'not') return (lead.length > 0 && !has(lead.at(-1), 'prep:inBefore')) || followsReport;
  if (cue === 'cannot') return anyHas(sentence.tokens, 'question');
  return (cue === 'forbidden' && anyHas(tokens, 'symptom')) || (cue === 'insteadOf' && anyHas(tokens, 'you', 'subject'));
}

/** "I don't want to edit it by hand" is about the user's own hands. */
const isOwnChore = ({ marks, clause: { tokens } }: Frame): boolean =>
  (marks.has('byHand') || anyHas(tokens, 'deed')) && tokens.some((token) => isCue(token) && has(token, 'speaker'));

/** "I'm on another branch, so you can't use it", "ignore it so it doesn't get committed" and "they may use it but don't" state facts. */
const statesFact = ({ clause: { tokens, joint }, body }: Frame, _checks: readonly Check[], { crowded }: Context): boolean =>
  (anyHas(tokens, 'unable') && (joint === 'so' || crowded === true)) || (joint === 'so' && tokens.some((token) => has(token, 'cue:mustNot') && has(token, 'symptom')))
  || (joint === 'but' && body.length === 0);

/** "Spikes are throwaway and don't get merged" and "access is get and describe only" go on about their subject. */
const goesOnTelling = ({ cue, clause: { joint, tokens } }: Frame, checks: readonly Check[], { afterRemark, antecedent }: Context): boolean =>
  joint === 'and' && afterRemark === true && antecedent.length === 0 && ((cue === 'mustNot' && isCue(tokens[0])) || (cue === 'only' && isReadOnly(checks) && !isCue(tokens[0])));

/** "You do not use API_URL" may as well tell what the code does. */
const mayObserve = ({ clause: { tokens: [first, second] } }: Frame, checks: readonly Check[], context: Context): boolean =>
  has(first, 'you') && has(second, 'auxiliary') && checks.every((check) => isGuessed(check, context));

/** "Don't require contactId in the form" is part of the task. */
const placesOwnName = (_frame: Frame, checks: readonly Check[]): boolean => checks.every((check) => isOwnName(check) && 'near' in check);

/** "I don't want to install" and "don't bother merging them" are about whatever was in hand. */
function leavesObjectOpen({ clause: { tokens }, predicates, marks }: Frame, checks: readonly Check[]): boolean {
  const objects = wordsIn(phrasesOf({ predicates }, 'object'));
  if (checks.some((check) => check.kind === 'act' && check.act === 'merge')) return anyHas(objects, 'plural');
  return objects.length === 0 && !isForATime(marks) && checks.some(({ kind }) => kind === 'dependency')
    && tokens.some((token) => isCue(token) && has(token, 'speaker'));
}

/** In "add a mode to test it without calling the server" and "explain how to install without Docker", that belongs to the inner clause. */
function shapesFeature(frame: Frame, checks: readonly Check[], context: Context): boolean {
  if (frame.cue !== 'without') return false;
  const before = tokensBefore(frame);
  const hasPurpose = before.some((token, at) => has(token, 'prep:to') && isVerb(before[at + 1]));
  const isOfOthers = checks.every(({ kind }) => kind === 'command') && before.some((token) => has(token, 'question') && has(token, 'that'));
  return isOfOthers || (hasPurpose && checks.every((check) => isGuessed(check, context)) && has(firstWord(frame.sentence.tokens), 'verb:create'));
}

/** "Talk the second one through first" holds back one option, and not all work. */
const holdsOneOption = ({ clause }: Frame, checks: readonly Check[]): boolean => isReadOnly(checks) && anyHas(clause.tokens, 'answer:pick');

const DOUBTS: readonly ((frame: Frame, checks: readonly Check[], context: Context) => boolean)[] = [
  ({ condition }) => condition !== undefined,
  // One slow run of a command rules nothing out.
  ({ cue }, checks) => cue === 'regretted' && checks.some(({ kind }) => kind !== 'dependency'),
  // "Add a queue, new comments need my approval" is about the product.
  ({ cue, commands, clause }, checks) => cue === 'needsLeave' && ((commands && clause.joint !== 'start') || clause.joint === 'so' || !checks.every(({ kind }) => ['act', 'command', 'dependency', 'protected'].includes(kind))),
  // "Why not change only a.ts" suggests.
  ({ clause: { tokens } }) => has(tokens[0], 'whyNot'),
  ({ sentence: { language, line } }) => language.foreign?.test(line) === true,
  isHalfUnderstood, lacksObject, describes, leansOnOtherMatter, isGloss,
  asksForMore, holdsOneOption, isOwnChore, leavesObjectOpen, ...OVERREACHES, ...EVERYDAY,
  mayDescribeProgram, detailsBriefing, listsBehaviour, mayComplain, tellsOfState, statesFact, mayObserve, goesOnTelling, placesOwnName, shapesFeature,
];

/** The rule stands, but only steers. */
export const isDoubtful = (frame: Frame, context: Context, checks: readonly Check[]): boolean =>
  checks.length > 0 && (DOUBTS.some((applies) => applies(frame, checks, context)) || !isOnFirmFooting(frame, context, checks));
