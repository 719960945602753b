// How often real prompts with the same traits gave a rule. This never makes a check, nor takes one away.
import type { Frame } from './frames';
import fitted from './languages/weights.json';
import { quoteOf } from './quotes';
import type { Statement } from './statement';
import { concernsProduct, isIdle, speaksOf } from './themes';
import { anyHas } from './tokens';
import { countTraits, type Passage, passagesOf, type Weights } from './traits';

/** The logarithm of the odds below which a passage is dropped. Lower keeps more rules, and many more remarks. */
const UNLIKELY = -2;
/** Below this, what the grammar takes for a rule is one no more often than a wish in passing is. */
const DOUBTFUL = -1;
const weights: Weights = fitted;

function oddsOf(passages: readonly Passage[], at: number): number {
  let odds = 0;
  countTraits(passages, at, (family, trait, share) => {
    const weight = weights[family]?.[trait];
    // Any object has a "constructor".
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
const stands = ({ rule, practice, marks, wants }: Statement): boolean => Boolean(rule?.checks.length) || marks.has('always') || marks.has('project') || marks.has('global')
  || ((rule ?? practice)?.role === 'decision' && Boolean(wants?.checks.length));

/** Marks the first statement of each passage that may give a rule, and every statement of one whose rule is doubtful. */
export function weigh(frames: readonly Frame[], statements: readonly Statement[]): Statement[] {
  const weighed = [...statements];
  passagesOf(frames, statements).forEach(({ at, frames: own, length, ruled }, index, passages) => {
    const said = statements.slice(at, at + own.length);
    if (ruled ? said.some(stands) : length < 2 || own.some(({ hearsay }) => hearsay) || !own.some(mayBeRule)) return;
    const odds = oddsOf(passages, index);
    if (ruled && odds >= DOUBTFUL) return;
    if (ruled) weighed.splice(at, own.length, ...said.map((each) => ({ ...each, doubtful: true })));
    if (odds < UNLIKELY) return;
    const suspected = { odds, topics: said.flatMap(({ topics }) => topics), quote: quoteOf(own[0] as Frame, own.at(-1)), waits: own.some(waits) };
    weighed[at] = { ...weighed[at] as Statement, suspected };
  });
  return weighed;
}
