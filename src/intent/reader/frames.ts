import { type Clause, clausesOf, firstWord, isAside, isCommand, isCue, isThing, isVerb, opensCondition } from './clauses';
import { type Reading, readForce } from './force';
import type { Mark, Theme } from './language';
import type { Deed } from './nouns';
import { marksOf, type Predicate, predicatesOf, verbsOf } from './phrases';
import type { Repository } from './repository';
import { type Sentence, sentencesOf } from './sentences';
import { anyHas, BORROWED, has, isA, retagged, type Token } from './tokens';

/** A clause, parsed: all that can be known of it before its words are grounded. */
export interface Frame extends Reading {
  clause: Clause;
  sentence: Sentence;
  marks: Set<Mark>;
  predicates: Predicate[];
  verbs: Deed[];
  /** In the order of its words. */
  themes: Theme[];
  /** The earlier clause of the sentence that says when it applies: "if it is empty, …". */
  condition?: Frame;
  /** Its sentence tells the agent to do something. */
  commands: boolean;
  /** Someone else said it. */
  hearsay: boolean;
}

const MAX_FRAMES = 4000;
/** These reach over the rest of a sentence, or over a whole list: "from now on, no axios and no lodash". */
const WIDE_MARKS: readonly Mark[] = ['always', 'project', 'global', 'session', 'task', 'once'];

/** From where to where in their line the tokens stand. */
export function spanOf(tokens: readonly Token[]): [number, number] {
  let from = Infinity;
  let to = 0;
  tokens.forEach(({ start, end }) => {
    if (start !== BORROWED && start < from) from = start;
    if (start !== BORROWED && end > to) to = end;
  });
  return [from, to];
}

export const tokenAfter = ({ tokens }: Clause, sentence: Sentence): Token | undefined => sentence.tokens.find(({ start }) => start >= spanOf(tokens)[1]);

const wide = (marks: Iterable<Mark>): Mark[] => [...marks].filter((mark) => WIDE_MARKS.includes(mark));

/** "My lead says …" and "the error says …", but not "I said". */
function reportsSpeech({ tokens }: Clause): boolean {
  const at = tokens.findIndex((token) => has(token, 'reported'));
  return at >= 0 && tokens.length > 1 && !tokens.slice(0, at).some((token) => has(token, 'cue:ban', 'cue:no', 'cue:keep')) 
    && !has(tokens[at - 1], 'speaker', 'definite', 'indefinite', 'prep:with', 'prep:of');
}

/** "The error: …", "add a lint rule: …". What follows is the text of something, and not said to the agent. */
function introducesText({ tokens }: Clause, next: Clause | undefined): boolean {
  if (next?.joint !== 'colon' || tokens.some(isCue)) return false;
  const writes = isCommand(tokens) && has(firstWord(tokens), 'verb:create', 'verb:write', 'verb:change');
  const last = tokens.findLast((token) => !isAside(token));
  // "The copy from design: …", "the prompt for the bot should be: …"
  const noun = has(last, 'ought') || !anyHas(tokens, 'is', 'subject', 'we') ? tokens.find((token, at) => has(token, 'wording') && !tokens.slice(0, at).some((each) => isA(each, 'prep'))) : undefined;
  const announces = has(last, 'paste', 'letter') || (noun !== undefined && noun !== tokens[0]);
  return announces || (writes && (anyHas(tokens, 'content', 'paste', 'noun:lintRules') || has(tokens.at(-1), 'prep:to')));
}

/** "For docs only changes, …", "with generated files, …": the cases that the ban after it is for. */
function namesCases({ tokens, joint }: Clause, next: Clause | undefined): boolean {
  if (joint !== 'start' || !has(firstWord(next?.tokens ?? []), 'cue:ban', 'cue:no', 'never')) return false;
  const [first, ...rest] = tokens.filter((token) => !isAside(token));
  return has(first, 'prep:for', 'prep:with') && !first?.inflected && /s$/.test(rest.at(-1)?.text ?? '') && !anyHas(rest, 'subject', 'we', 'is', 'cue:ban', 'pointing');
}

/** "If it is empty, …", "usernames: …". */
function setsCondition({ tokens }: Clause, next: Clause | undefined): boolean {
  const [first, ...rest] = tokens.filter((token) => !isAside(token));
  const isConsequence = (token: Token, at: number): boolean =>
    isA(token, 'verb') && !token.inflected && !isThing(token) && rest[at + 1]?.inflected !== undefined;
  // "If it fails fix it" has had its consequence.
  if (opensCondition(tokens)) return rest.length > 0 && !rest.slice(2).some(isConsequence);
  if (next?.joint === 'run-on' && has(tokens.at(-1), 'thereupon')) return rest.length > 0;
  return next?.joint === 'colon' && rest.length === 0 && first?.common === true && first.tags.length === 0;
}

/** An item under "Never:" begins with that word. */
function withHeading({ tokens, heading }: Sentence): Token[] {
  if (!heading || tokens.slice(0, 2).some(isCue)) return tokens;
  const opening = heading.opening.slice(0, isVerb(tokens[0]) && !isThing(tokens[0]) ? 1 : undefined);
  return [...opening.map((token) => ({ ...token, start: BORROWED })), ...tokens];
}

/** "When writing tests", "if you have questions": an occasion in the agent's work that will come again. */
function setsOccasion({ tokens }: Clause): boolean {
  const [first, second, third] = tokens.filter((token) => !has(token, 'filler'));
  const verb = has(second, 'you') ? third : second?.inflected === 'doing' ? second : undefined;
  const works = has(verb, 'verb:write', 'verb:change', 'verb:create', 'verb:implement') || isA(verb, 'act');
  return has(first, 'prep:if') && (works || (has(second, 'you') && anyHas(tokens, 'doubt')));
}

const directs = ({ tokens }: Clause): boolean =>
  (isCommand(tokens) && !has(firstWord(tokens), 'verb:behave')) || anyHas(tokens, 'wish', 'request', 'cue:permit', 'cue:prefer');

function themesOf({ tokens }: Clause, { mentions }: Sentence): Theme[] {
  const [from, to] = spanOf(tokens);
  return mentions.filter(({ start }) => start >= from && start < to).flatMap(({ themes }) => themes);
}

function* framesOfSentence(sentence: Sentence): Generator<Frame> {
  const { language, heading } = sentence;
  const clauses = clausesOf(withHeading(sentence), language);
  const wonders = sentence.tokens.some((token) => has(token, 'request') && has(token, 'offer'));
  const symptoms = sentence.tokens.filter((token) => has(token, 'symptom')).length;
  const commands = clauses.some(directs);
  const carried = new Set(wide(marksOf(heading?.tokens ?? [])));
  let previous: Frame | undefined;
  let condition: Frame | undefined;
  let hearsay = false;
  for (const [at, clause] of clauses.entries()) {
    const { joint, tokens } = clause;
    // "He says x, so don't y" comes back to the user's own voice.
    if (joint === 'but' || joint === 'so') [hearsay, condition] = [false, undefined];
    // So does "I know that it says x, you may all the same".
    if (joint === 'comma' && anyHas(previous?.clause.tokens ?? [], 'concedes')) hearsay = false;
    // And "she said yes, carry on".
    if (joint === 'comma' && has(tokens[0], 'answer:go', 'sign:over')) hearsay = false;
    // And "ops wants a flag, add one" and "the readme says 3000, fix".
    if (joint === 'comma' && isCommand(tokens) && (anyHas(previous?.clause.tokens ?? [], 'desires') || has(firstWord(tokens), 'mends'))) hearsay = false;
    hearsay ||= reportsSpeech(clause);
    const asks = sentence.asks && (at === clauses.length - 1 || previous?.force === 'question' || has(firstWord(tokens), 'is', 'offer'));
    const reading: Reading = hearsay ? { force: 'remark', body: tokens } : readForce(clause, { language, commands, asks, wonders, symptoms, previous });
    const own = marksOf(tokens);
    if (reading.cue === 'askFirst' || (reading.cue === 'only' && reading.force === 'ban')) own.add('approval');
    // "TODO: remove the flag"
    if (joint === 'colon' && previous?.force === 'remind' && previous.body.length === 0) own.add('later');
    // "Just read it and tell me"
    if (joint === 'and' && previous?.marks.has('just') && has(firstWord(previous.body), 'verb:inspect')) own.add('just');
    if (previous?.force === 'remark' && setsOccasion(previous.clause)) own.add('routine');
    const predicates = predicatesOf(reading.body, { nominal: reading.nominal, objectFirst: language.objectFirst });
    const { force, body, cue, verb, ifGrounded, nominal } = reading;
    const verbs = predicates.flatMap(verbsOf);
    const themes = themesOf(clause, sentence);
    const marks = carried.size > 0 ? new Set([...own, ...carried]) : own;
    yield (previous = { force, body, cue, verb, ifGrounded, nominal, clause, sentence, marks, predicates, verbs, themes, condition, commands, hearsay });
    const carries = !['remark', 'request', 'question'].includes(reading.force) || wide(marksOf(tokens.slice(0, 1))).length > 0;
    if (carries) for (const mark of wide(own)) carried.add(mark);
    hearsay ||= introducesText(clause, clauses[at + 1]);
    const states = force === 'remark' || cue === 'stays' || (force === 'question' && !sentence.asks);
    if (!condition && ((states && setsCondition(clause, clauses[at + 1])) || (force !== 'ban' && namesCases(clause, clauses[at + 1])))) condition = previous;
  }
}

/** An agent's "May I add pillow?" is the permission "you may add pillow", once the user says yes. */
function asPermission(sentence: Sentence): Sentence {
  const tokens = sentence.tokens.map((token) => (has(token, 'offer') ? retagged(token, 'cue:permit') : token));
  return { ...sentence, tokens: tokens.filter((token) => !has(token, 'question') || token !== tokens.at(-1)), asks: false };
}

export function framesOf(text: string, repository: Repository, asOffer: boolean): Frame[] {
  const frames: Frame[] = [];
  for (const sentence of sentencesOf(text, repository)) {
    for (const frame of framesOfSentence(asOffer ? asPermission(sentence) : sentence)) if (frames.push(frame) >= MAX_FRAMES) return frames;
  }
  return frames;
}
