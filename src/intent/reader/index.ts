import { answerOf, signsOf } from './answers';
import { firstWord, isAside, isCue, isName, isThing } from './clauses';
import { isImperative } from './directing';
import { type Frame, framesOf, tokenAfter } from './frames';
import { type Heard, pathsOf } from './paths';
import { partsOf } from './phrases';
import { isOnlyWish, practiceOf } from './practices';
import { quoteOf, sentenceAround } from './quotes';
import { alternativeTo, antecedentOf, deedOf, followsCommand, followsError, isDeictic, isLeadIn, isNested, leadInOf } from './references';
import { ruleOf } from './rules';
import { settle } from './settling';
import { pathsIn, type Statement } from './statement';
import { speaksOf } from './themes';
import { anyHas, BORROWED, byTags, has, isA, isPast, meanings, type Token } from './tokens';
import { type Wants, wantsOf } from './wants';
import { weigh } from './weighing';

/** A prompt of more clauses than this is a briefing or a report, in which most sentences give no order. */
const MAX_PLAIN = 15;
const MIN_REPORTED = 3;

const isFunctionWord = byTags((token) =>
  has(token, 'pronoun', 'is', 'subject', 'we', 'that', 'idiom', 'article') || isA(token, 'prep', 'cue', 'answer', 'sign') || isAside(token));

function topicsOf({ predicates }: Frame): string[] {
  const named: Token[] = [];
  for (const { heads, phrases } of predicates) {
    named.push(...heads.filter((head) => !isA(head, 'verb') || isA(head, 'construct')));
    for (const { words, trimmings } of phrases) named.push(...(words.length > 0 ? words : trimmings.filter(isThing)));
  }
  return named.filter((token) => isThing(token) || !isFunctionWord(token)).map(({ spelling }) => spelling.lower);
}

const isPlan = (token: Token): boolean => has(token, 'noun:plan') || (token.tags.length === 0 && /^plan\.\w+$/i.test(token.text));

function isAboutPlan(frame: Frame): boolean {
  const namesPlan = frame.predicates.some((predicate) => partsOf(predicate, 'object', 'in', 'to').some(({ words }) => words.some(isPlan)));
  return namesPlan && !frame.verbs.some((verb) => ['implement', 'run', 'use'].includes(verb));
}

/** "Swap them", in a verb that no table has, or "it should be blue". */
function isCommandLike({ force, hearsay, clause: { tokens } }: Frame): boolean {
  const [first, second] = tokens.filter((token) => !isAside(token));
  return force === 'remark' && !hearsay && (anyHas(tokens, 'modal') || (first?.tags.length === 0 && has(second, 'article', 'pronoun')));
}

const announcesException = ({ clause: { joint, tokens } }: Frame): boolean =>
  joint === 'start' && (has(firstWord(tokens), 'exception', 'prep:except', 'unless') || (has(tokens[0], 'answer:ok') && has(tokens[1], 'prep:in', 'prep:for')));

/** "If you need to", "once the tests pass". Not "when I say so", "if Maria agrees" or "tomorrow". */
function isUpToAgent({ condition, predicates, clause, sentence }: Frame): boolean {
  const words = [...condition?.clause.tokens ?? [], ...predicates.flatMap((predicate) => partsOf(predicate, 'if', 'until')).flatMap((phrase) => phrase.words)];
  const isPutOff = clause.tokens.some((token) => has(token, 'mark:later', 'prep:until') && !has(token, 'prep:if'));
  const isOfWork = !sentence.language.inflect || words.some((token) => has(token, 'you', 'addressed', 'pronoun', 'is', 'wish') || isThing(token));
  return !isPutOff && isOfWork && !words.some((token) => has(token, 'speaker', 'reported') && !has(token, 'you'));
}

function needsAntecedent({ force, cue, body, predicates, clause, sentence }: Frame, deictic: boolean): boolean {
  if (!['ban', 'reject', 'keep'].includes(force)) return false;
  // "Nada de lo que …" names its matter in the next clause.
  if (has(clause.tokens.at(-1), 'pronoun') && has(tokenAfter(clause, sentence), 'that')) return false;
  // "Banned" in a list, and the "do not" of "in practice A and B do not", tell of something else.
  if ((cue === 'no' && body.every(isAside)) || (has(clause.tokens.at(-1), 'auxiliary') && !isCue(firstWord(clause.tokens)))) return false;
  return deictic || predicates.every((predicate) => partsOf(predicate, 'object').length === 0) || has(clause.tokens[0], 'that');
}

/** The last of the plain clauses that follow on from `frames[at]` in its sentence. */
function lastOfRun(frames: readonly Frame[], at: number): Frame {
  const run = frames.slice(at, at + 8);
  const end = run.findIndex((frame, index) => index > 0 && (frame.sentence !== run[0]?.sentence || (frame.force !== 'request' && frame.force !== 'remark')));
  return run.at(end < 0 ? -1 : end - 1) as Frame;
}

/** The text calls it a folder, or spells it as one. */
const isFolder = (glob: string, frames: readonly Frame[]): boolean => frames.some(({ body }) =>
  body.some(({ text }, at) => text.replace(/^[@./]+|\/\**$/g, '') === glob.slice(3)
    && (text.includes('/') || anyHas(body.slice(Math.max(0, at - 1), at + 2), 'folder', 'noun:files'))));

/** The files that "nothing else" leaves open: those asked for, or else the only one that is named. */
function askedIn(frames: readonly Frame[], wanted: readonly (Wants | undefined)[], ground: Heard): string[] {
  // A quoted word that is to be changed may be a folder, and an extension a kind of file. That is enough to lift a rule, but not to shut out all else.
  const asked = [...new Set(wanted.flatMap((wants) => pathsIn(wants?.checks)))]
    .filter((path) => path !== ':tests' || !frames.some(({ body }) => body.some((token) => has(token, 'group:tests') && has(token, 'abstract'))))
    .filter((path) => !path.includes('*.') && (!/^\*\*\/[^./]+$/.test(path) || isFolder(path, frames)));
  if (asked.length > 0 || !frames.some(({ force, body }) => force === 'ban' && anyHas(body, 'adjective:other'))) return asked;
  const named = frames.filter(({ force }) => force !== 'ban').flatMap(({ body }) => body.filter(isName).flatMap(({ text }) => pathsOf(text, ground) ?? []));
  return new Set(named).size === 1 ? named.slice(0, 1) : [];
}

/** "Added a cache", "✅ the tests pass" */
const reportsWork = ({ force, clause: { joint, tokens: [first] }, sentence: { line } }: Frame): boolean =>
  joint === 'start' && (line.includes('✅') || (force === 'remark' && isPast(first) && /^\p{Lu}/u.test(first?.text ?? '')));

const welcomes = (frame: Frame): boolean => frame.force === 'permit' || (frame.force === 'request' && !frame.verbs.includes('choose'));

/** What the grammar makes of each frame. */
export function statementsOf(frames: readonly Frame[], ground: Heard): Statement[] {
  const { repository, file, proposed } = ground;
  const wanted = frames.map((frame) => wantsOf(frame, ground));
  const asked = askedIn(frames, wanted, ground);
  const welcome = new Set(frames.filter(welcomes).flatMap(({ body }) => body.filter(isName).map(({ text }) => text)));
  const reports = !file && frames.filter(reportsWork).length >= MIN_REPORTED;

  return settle(frames.map((frame, at): Statement => {
    const { force, cue, marks, clause, sentence, hearsay, predicates } = frame;
    const deictic = isDeictic(frame);
    const antecedent = needsAntecedent(frame, deictic) ? antecedentOf(frames, at, ground) : undefined;
    const tried = force === 'ban' && antecedent && speaksOf(antecedent.frame, 'verdict') && topicsOf(frame).length === 0 ? antecedent.frame : undefined;
    const rule = ruleOf(frame, {
      repository, file, proposed, marks, cue, asked, welcome,
      recalls: tried !== undefined,
      crowded: frames.length > MAX_PLAIN && !file,
      reports,
      earlier: file ? frames.slice(Math.max(0, at - MAX_PLAIN), at).filter((each) => each.sentence.line === sentence.line) : undefined,
      language: sentence.language,
      deed: deedOf(frames, at),
      afterError: (cue === 'forbidden' || cue === 'no') && followsError(frames, at),
      afterRemark: frames[at - 1]?.force === 'remark',
      nested: force === 'contrast' && isNested(frames, at),
      commanded: force === 'contrast' && followsCommand(frames, at),
      antecedent: antecedent?.things ?? [],
      done: antecedent?.frame.body.flatMap((token) => meanings(token, 'verb')),
    });
    const refersBack = rule?.checks.some(({ kind }) => kind !== 'read-only' && kind !== 'act') ? antecedent?.frame : tried;
    const practice = rule || file || isLeadIn(frames, at) ? undefined : practiceOf(frame, frames[at - 1]);
    // Without its condition, a rule would say more than the user did.
    const leadIn = (rule ?? practice) && leadInOf(frames, at);
    const quote = quoteOf(leadIn ?? (force === 'contrast' && clause.joint !== 'start' ? frames[at - 1] : refersBack) ?? frame, frame);
    const around = sentenceAround(frame);
    const deferred = force === 'request' && !anyHas(clause.tokens, 'sooner')
      && (frame.condition !== undefined || predicates.some((predicate) => partsOf(predicate, 'if', 'until').length > 0));
    return {
      force, cue, quote, hearsay,
      tokens: clause.tokens,
      deictic: deictic && !tried,
      statement: clause.tokens[0]?.start === BORROWED ? `${sentence.heading?.text}: ${quote}` : quote,
      extended: force === 'request' || force === 'remark' ? quoteOf(frame, lastOfRun(frames, at)) : quote,
      sentence: around.includes(quote) ? around : quote,
      marks: deferred ? new Set([...marks, 'later']) : marks,
      upToAgent: deferred && isUpToAgent(frame),
      verbs: frame.verbs,
      topics: topicsOf(tried ?? frame),
      signs: signsOf(frame),
      answer: answerOf(frame),
      listed: sentence.listed,
      opens: clause.joint === 'start',
      excepts: !rule && announcesException(frame),
      commandLike: isCommandLike(frame),
      imperative: isImperative(frame),
      aboutPlan: isAboutPlan(frame),
      rule: rule && { ...rule, alternative: rule.role === 'decision' ? quote : alternativeTo(frames, at) },
      practice,
      onlyWish: practice !== undefined && isOnlyWish(frame),
      wants: wanted[at],
    };
  }));
}

/** The built-in reader: what the user typed, clause by clause. With `asOffer`, an agent's question is read as what "yes" would permit. */
export const read = (text: string, ground: Heard, asOffer = false): Statement[] => statementsOf(framesOf(text, ground.repository, asOffer), ground);

/** The same, with the weights' view of what steers and what is only said in passing. Only what is to be remembered needs that. */
export function readAndWeigh(text: string, ground: Heard): Statement[] {
  const frames = framesOf(text, ground.repository, false);
  return weigh(frames, statementsOf(frames, ground));
}
