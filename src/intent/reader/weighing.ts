// How often real prompts with the same traits gave a rule. This never makes a check, nor takes one away.
import { once } from '../../gate/memo';
import type { Frame } from './frames';
import fitted from './languages/weights.json';
import { quoteOf } from './quotes';
import { asksForWork, isLasting, type Statement, type Suspicion } from './statement';
import { concernsProduct, isIdle, speaksOf } from './themes';
import { anyHas, has } from './tokens';
import { countTraits, type Passage, passagesOf, type Weights } from './traits';

/** Logarithms of the odds that a passage gives a rule. */
const ODDS = {
  /** Below this, it is dropped. Lower keeps more rules, and many more remarks. */
  unlikely: -1.8,
  /** Below this, what the grammar takes for a rule is one no more often than a wish in passing is. */
  doubtful: -0.75,
  /** From this on, a remark is no problem to be solved. */
  possible: -0.5,
  /** From this on, it is one as often as what the grammar finds. */
  likely: 1,
};
/** The file is one string of JSON. As an object it would slow every start of the monitor. */
const weightsOf = once(() => JSON.parse(fitted) as Weights);

function oddsOf(passages: readonly Passage[], at: number): number {
  const weights = weightsOf();
  let odds = 0;
  countTraits(passages, at, (family, trait, share, after) => {
    const table = after === undefined ? weights[family] : weights.after?.[after];
    // Any object has a "constructor".
    const weight = typeof table === 'object' ? table[trait] : undefined;
    if (typeof weight === 'number') odds += weight * share;
  });
  return odds;
}

/** "It crashes", "the tests don't run" */
const reports = ({ force, clause: { tokens } }: Frame): boolean =>
  force === 'remark' && (anyHas(tokens, 'symptom') || (anyHas(tokens, 'auxiliary') && !anyHas(tokens, 'we', 'you')));

/** An agent too can close, print or send, so a ban needs more than its verb to be about the product. */
const shapesProduct = (frame: Frame): boolean => concernsProduct(frame) && (frame.cue !== 'ban' || speaksOf(frame, 'product'));

/** Questions, permissions, titles, bug reports and wishes about the product are no rules, whatever their words. */
const mayBeRule = (frame: Frame): boolean =>
  !['question', 'permit', 'go'].includes(frame.force) && !reports(frame) && !shapesProduct(frame) && !isIdle(frame);

/** "A sketch first", "until I have looked" */
const waits = ({ marks, clause: { tokens } }: Frame): boolean => marks.has('yet') || marks.has('until') || anyHas(tokens, 'prep:until', 'prep:before');

/** It has a check, may lift another rule, or is said to last. */
const stands = ({ rule, practice, marks, wants }: Statement): boolean => Boolean(rule?.checks.length) || isLasting(marks)
  || ((rule ?? practice)?.role === 'decision' && Boolean(wants?.checks.length));

function suspicionOf({ frames }: Passage, said: readonly Statement[], odds: number): Suspicion | undefined {
  if (odds < ODDS.unlikely) return undefined;
  return { odds, quote: quoteOf(frames[0] as Frame, frames.at(-1)), topics: said.flatMap(({ topics }) => topics), waits: frames.some(waits) };
}

/** What the grammar took for a rule. */
function confirmed(passage: Passage, said: Statement[], odds: number): Statement[] {
  if (odds >= ODDS.doubtful) return said;
  const quote = quoteOf(passage.frames[0] as Frame, passage.frames.at(-1));
  // The weights have not seen the occasion that leads a rule in.
  if (said.some((each) => !quote.includes(each.quote))) return said;
  return said.map((each, at) => ({ ...each, doubtful: true, suspected: at === 0 ? suspicionOf(passage, said, odds) : undefined }));
}

/** "The code does not follow our conventions" has the words of a rule, and tells what is wrong. */
const findsFault = ({ tokens }: Statement): boolean => tokens.some((token) => has(token, 'symptom', 'cue:not', 'idiom') || (has(token, 'is') && !has(token, 'modal')));

/** "Write tests following the existing pattern" is a task, whatever else it says. */
const setsTask = (statement: Statement): boolean => asksForWork(statement) && !statement.verbs.includes('choose');

/** What it did not. The likeliest remarks steer, as preferences, and the rest are kept in passing. */
function reconsidered(passage: Passage, said: Statement[], odds: number): Statement[] {
  const suspected = suspicionOf(passage, said, odds);
  if (!suspected) return said;
  const { quote, topics, waits: holds } = suspected;
  const remarks = said.every(({ force }) => !['request', 'remind', 'require', 'permit', 'go'].includes(force));
  const isWish = !said.some(findsFault) && !said.some(setsTask);
  const noGoal = isWish && odds >= (remarks ? ODDS.possible : ODDS.likely);
  const steers = isWish && remarks && !holds && odds >= ODDS.likely;
  const first: Partial<Statement> = steers ? { practice: { role: 'preference', passing: false }, quote, statement: quote, topics } : { suspected };
  return said.map((each, at) => ({ ...each, noGoal, ...(at === 0 && first) }));
}

export function weigh(frames: readonly Frame[], statements: readonly Statement[]): Statement[] {
  return passagesOf(frames, statements).flatMap((passage, index, passages) => {
    const { at, frames: own, length, ruled } = passage;
    const said = statements.slice(at, at + own.length);
    if (ruled) return own[0]?.sentence.language.sampled && !said.some(stands) ? confirmed(passage, said, oddsOf(passages, index)) : said;
    const leadsIn = passages[index + 1]?.ruled && statements[at + own.length]?.quote.includes(quoteOf(own.at(-1) as Frame));
    const isOut = length < 2 || leadsIn || own.some(({ hearsay }) => hearsay) || !own.some(mayBeRule);
    return isOut ? said : reconsidered(passage, said, oddsOf(passages, index));
  });
}
