import { type Clause, clausesOf, isAside, isCommand, isCue, isVerb } from './clauses';
import { type Reading, readForce } from './force';
import type { Mark } from './language';
import { marksOf, type Predicate, predicatesOf } from './phrases';
import { type Sentence, sentencesOf } from './sentences';
import { has, type Token } from './tokens';

/** A clause, parsed: all that can be known of it without the repository. */
export interface Frame extends Reading {
  clause: Clause;
  sentence: Sentence;
  marks: Set<Mark>;
  predicates: Predicate[];
  /** An earlier clause of the sentence says when it applies: "if it is empty, …". */
  conditional: boolean;
  hearsay: boolean;
}

const MAX_FRAMES = 2000;
/** These reach over a whole sentence, or a whole list: "from now on, no axios and no lodash". */
const WIDE_MARKS: readonly Mark[] = ['always', 'project', 'global', 'task', 'once'];

/** "My lead says …", up to the end of the sentence. "The error says" too; "I said" is the user. */
function reportsSpeech({ tokens }: Clause): boolean {
  const at = tokens.findIndex((token) => has(token, 'reported'));
  return at >= 0 && !tokens.slice(0, at).some((token) => has(token, 'cue:ban', 'cue:no', 'cue:keep') || /^(i|we|you)$/i.test(token.text)) && (at < tokens.length - 1 || at > 0);
}

/** "Requirements from product: …", "the error: …". */
const introducesPaste = ({ tokens }: Clause, next: Clause | undefined): boolean =>
  next?.joint === 'colon' && !tokens.some(isCue) && has(tokens.findLast((token) => !isAside(token)), 'paste');

function* framesOfSentence(sentence: Sentence): Generator<Frame> {
  const { tokens, language, asks, heading } = sentence;
  const governed = heading?.governs && !tokens.slice(0, 2).some(isCue);
  const opening = governed ? heading.tokens.filter((token) => isCue(token) || (isVerb(token) && !isVerb(tokens[0]))).map((token): Token => ({ ...token, start: -1 })) : [];
  const clauses = clausesOf([...opening, ...tokens], language);
  const commands = clauses.some((clause) => isCommand(clause.tokens) || clause.tokens.some((token) => has(token, 'wish', 'request', 'cue:go', 'cue:permit', 'cue:prefer')));
  const carried = new Set([...marksOf(heading?.tokens ?? [])].filter((mark) => WIDE_MARKS.includes(mark)));
  let previous: Frame | undefined;
  let hearsay = false;
  let conditional = false;
  for (const [at, clause] of clauses.entries()) {
    // "He says x, so don't y" comes back to the user's own voice.
    if (clause.joint === 'but' || (clause.joint === 'because' && /^so\b/i.test(clause.link?.text ?? ''))) hearsay = conditional = false;
    hearsay ||= reportsSpeech(clause);
    const reading: Reading = hearsay ? { force: 'remark', body: clause.tokens } : readForce(clause, {
      language, commands, asks: asks && (at === clauses.length - 1 || previous?.force === 'question' || has(clause.tokens[0], 'is')), previous: previous && { force: previous.force, tokens: previous.clause.tokens },
    });
    const own = marksOf(clause.tokens);
    if (reading.approval) own.add('approval');
    const marks = new Set([...own, ...carried]);
    const predicates = predicatesOf(reading.body, { nominal: reading.nominal, objectFirst: language.objectFirst });
    yield (previous = { ...reading, clause, sentence, marks, predicates, conditional, hearsay });
    if (reading.force !== 'remark') for (const mark of own) if (WIDE_MARKS.includes(mark) && reading.force !== 'request') carried.add(mark);
    if (has(clause.tokens[0], 'mark:always', 'mark:project', 'mark:global')) for (const mark of own) if (WIDE_MARKS.includes(mark)) carried.add(mark);
    hearsay ||= introducesPaste(clause, clauses[at + 1]);
    conditional ||= reading.force === 'remark' && clause.tokens.length > 1 && has(clause.tokens.find((token) => !isAside(token)), 'prep:if');
  }
}

/** An agent's "May I add pillow?" is the permission "you may add pillow", once the user says yes. */
function asPermission(sentence: Sentence): Sentence {
  const tokens = sentence.tokens.map((token): Token => (has(token, 'offer') ? { ...token, tags: ['cue:permit'] } : token));
  return { ...sentence, tokens: tokens.filter((token) => !has(token, 'question') || token !== tokens.at(-1)), asks: false };
}

export function framesOf(text: string, asOffer: boolean): Frame[] {
  const frames: Frame[] = [];
  for (const sentence of sentencesOf(text)) {
    for (const frame of framesOfSentence(asOffer ? asPermission(sentence) : sentence)) if (frames.push(frame) >= MAX_FRAMES) return frames;
  }
  return frames;
}

/** The user's exact words, from one frame to another of the same line. */
export function wordsOf(from: Frame, to = from): string {
  const start = from.clause.tokens.find((token) => token.start >= 0)?.start;
  return to.sentence.line.slice(from.sentence.line === to.sentence.line ? start : to.clause.tokens[0]?.start, to.clause.tokens.at(-1)?.end);
}
