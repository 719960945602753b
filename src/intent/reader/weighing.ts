// Where the grammar finds no rule, how often real prompts with the same traits gave one. What this finds never has a check.
import type { Frame } from './frames';
import { quoteOf } from './quotes';
import type { Statement } from './statement';
import { concernsProduct, isIdle } from './themes';
import { anyHas } from './tokens';
import { countTraits, type Passage, passagesOf, type Weights } from './traits';

/** The logarithm of the odds below which a passage is dropped. Lower keeps more rules, and many more remarks. */
const UNLIKELY = -1.9;

function oddsOf(passages: readonly Passage[], at: number, weights: Weights): number {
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

/** Questions, permissions, titles, bug reports and wishes about the product are no rules, whatever their words. */
const mayBeRule = (frame: Frame): boolean =>
  !['question', 'permit', 'go'].includes(frame.force) && !reports(frame) && !concernsProduct(frame) && !isIdle(frame);

/** "A sketch first", "until I have looked" */
const waits = ({ marks, clause: { tokens } }: Frame): boolean => marks.has('yet') || marks.has('until') || anyHas(tokens, 'prep:until', 'prep:before');

/** Marks the first statement of each passage that may give a rule. */
export function weigh(frames: readonly Frame[], statements: readonly Statement[]): Statement[] {
  const weighed = [...statements];
  passagesOf(frames, statements).forEach(({ at, frames: own, length, ruled }, index, passages) => {
    const [first, statement] = [own[0] as Frame, statements[at] as Statement];
    const { weights } = first.sentence.language;
    if (!weights || ruled || length < 2 || own.some(({ hearsay }) => hearsay) || !own.some(mayBeRule)) return;
    const odds = oddsOf(passages, index, weights);
    if (odds < UNLIKELY) return;
    const topics = statements.slice(at, at + own.length).flatMap((each) => each.topics);
    weighed[at] = { ...statement, suspected: { odds, topics, quote: quoteOf(first, own.at(-1)), waits: own.some(waits) } };
  });
  return weighed;
}
