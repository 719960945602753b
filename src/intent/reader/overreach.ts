// A ban that is narrower than its check, which would also send back what the user left open.
import type { Check } from '../../gate/checks';
import { isAside } from './clauses';
import type { Context } from './context';
import type { Frame } from './frames';
import { adjectivesOf, phrasesOf, wordsIn } from './phrases';
import { isForATime, isReadOnly } from './statement';
import { anyHas, has } from './tokens';

/** "Don't fix" and "don't skip", said of one item among many, are about that item. "Don't change everything" allows some change. */
function bansLess({ force, cue, body, marks, predicates, sentence }: Frame, checks: readonly Check[], { crowded, antecedent }: Context): boolean {
  if (force !== 'ban') return false;
  const objects = wordsIn(phrasesOf({ predicates }, 'object'));
  // A phrase such as "make any changes" has its object in it.
  const isImplied = predicates.every(({ phrases }) => phrases.length === 0) && antecedent.length === 0 && checks.every(({ kind }) => kind !== 'act')
    && body.every(({ text }) => !text.includes(' '));
  return (isImplied && !isForATime(marks) && (sentence.listed || crowded === true || cue === 'cannot')) || ((cue === 'ban' || cue === 'askFirst' || cue === 'not') && anyHas(objects, 'universal'));
}

/** It covers every one of a kind, where most work needs to touch some. */
function isBlanket(check: Check): boolean {
  switch (check.kind) {
    case 'read-only': case 'only-paths': return true;
    case 'protected': return check.paths.some((glob) => /^(:\w+|\*\*)$/.test(glob));
    case 'kept': return !check.symbol;
    case 'dependency': return check.names.length === 0;
    case 'act': return ['test', 'kill', 'delete-branch'].includes(check.act) && !check.targets;
    default: return false;
  }
}

/** "Don't change those tests" leaves the others open. */
const pointsAtSome = ({ force, predicates }: Frame, checks: readonly Check[]): boolean => force !== 'restrict' && checks.some(isBlanket)
  && phrasesOf({ predicates }, 'object').some((phrase) => anyHas(phrase.words.length > 0 ? phrase.trimmings : [], 'pointing')
    || phrase.words.some((token) => has(token, 'pointing') && has(token, 'noun:code')));

/** `-f` means something else to each program. */
const lacksProgram = (_frame: Frame, checks: readonly Check[]): boolean => checks.some((check) => check.kind === 'command' && /^-\w$/.test(check.words[0] ?? ''));

/** "Don't downgrade" leaves upgrades open, and a check cannot tell the two apart. */
const bansOneWay = ({ predicates }: Frame, checks: readonly Check[]): boolean => checks.some((check) => check.kind === 'dependency' && check.op === 'upgrade')
  && predicates.every(({ heads }) => heads.length > 0 && heads.every((head) => has(head, 'verb:weaken')));

/** "The tests are slow, don't fix that" leaves one fault alone, and the task goes on. */
const sparesOneFault = ({ predicates, marks }: Frame, checks: readonly Check[], { afterRemark }: Context): boolean =>
  afterRemark === true && isReadOnly(checks) && !isForATime(marks) && predicates.every(({ heads }) => heads.length > 0 && heads.every((head) => has(head, 'mends')))
  && !anyHas(wordsIn(phrasesOf({ predicates }, 'object')), 'noun:anything', 'noun:code', 'noun:files');

/** "Never sleep while holding the lock" has a condition, where "don't push while I review" waits. */
const holdsAtTimes = ({ clause: { tokens } }: Frame, checks: readonly Check[]): boolean =>
  anyHas(tokens, 'meanwhile') && (anyHas(tokens, 'never') || checks.some(({ kind }) => kind === 'construct' || kind === 'symbol'));

/** "All of lodash", "the whole of a.py" and "console.log whole objects" ban the excess. */
const bansWhole = ({ force, predicates }: Frame, checks: readonly Check[]): boolean => force !== 'keep'
  && checks.some((check) => check.kind === 'symbol' || (check.kind === 'dependency' && check.op === 'use') || (check.kind === 'protected' && check.paths.some((glob) => /^\*\*$|\.\w+$/.test(glob))))
  && phrasesOf({ predicates }, 'object').some((phrase) => adjectivesOf(phrase).includes('whole') && phrase.words.length > 0);

/** "No lodash chains" bans one use of lodash. */
const bansOneUse = ({ predicates }: Frame, checks: readonly Check[]): boolean => checks.some((check) => check.kind === 'dependency' && check.op === 'use')
  && phrasesOf({ predicates }, 'object').some(({ words, trimmings }) => words.length > 0 && trimmings.some((token) => has(token, 'usage') && token.start > (words[0]?.start ?? 0)));

/** "Leave my migrations alone, you can redo yours": a check cannot tell whose a file is. */
const sparesOwn = ({ body, sentence }: Frame, checks: readonly Check[]): boolean =>
  checks.some(isBlanket) && anyHas(body, 'here') && anyHas(sentence.tokens, 'yours') && !anyHas(body, 'yours');

/** "The suite is costly, ask before starting it" is about running that, and not about starting work. */
const mayMeanRunning = ({ predicates, cue }: Frame, checks: readonly Check[], { afterRemark }: Context): boolean => cue === 'askFirst' && afterRemark === true
  && isReadOnly(checks) && predicates.some(({ heads }) => anyHas(heads, 'verb:run')) && anyHas(wordsIn(phrasesOf({ predicates }, 'object')), 'pronoun');

/** In "the others are off limits: a.ts, b.ts", the list may be of either side. */
const listsAfterOthers = ({ predicates, body }: Frame, checks: readonly Check[]): boolean => checks.some(({ kind }) => kind === 'protected')
  && body.some(({ text }) => text === ':') && phrasesOf({ predicates }, 'object').some((phrase) => phrase.words.length === 0 && adjectivesOf(phrase).includes('other'));

/** In "in library code (pkg/) don't panic", the place stands before the parenthesis, and the ban has lost it. */
const lostItsPlace = ({ clause, sentence }: Frame): boolean => clause.link?.text === ')' && has(sentence.tokens[0], 'prep:in', 'prep:for') && !isAside(sentence.tokens[0]);

/** "In locales/, edit nothing except en.json" says nothing of other folders. */
const confinesOneFolder = ({ clause: { front } }: Frame, checks: readonly Check[]): boolean =>
  has(front?.[0], 'prep:in') && checks.some(({ kind }) => kind === 'only-paths');

export const OVERREACHES = [lostItsPlace, confinesOneFolder, mayMeanRunning, listsAfterOthers, bansOneUse, sparesOwn, bansLess, pointsAtSome, lacksProgram, bansOneWay, sparesOneFault, holdsAtTimes, bansWhole];
