import { isKnown } from '../unknown';
import type { Value } from './calls';

/** `undefined` where only running the code would tell. */
export type Truth = boolean | undefined;

/** What a condition needs of the evaluator. */
interface Cursor {
  peek: (ahead?: number) => string;
  accept: (text: string) => boolean;
  operand: () => Value;
}

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
const truthOf = ({ truth, text }: Value): Truth => truth ?? (isKnown(text) ? text !== '' : undefined);

/** `False`, `null`, `0` and their opposites. */
export const literalTruth = (text: string): Truth => (/^([Ff]alse|None|null|0)$/.test(text) ? false : /^([Tt]rue|[1-9]\d*)$/.test(text) || undefined);

function comparison({ peek, accept, operand }: Cursor): Truth {
  let negated = false;
  while (accept('not') || accept('!')) negated = !negated;
  const left = operand();
  if (peek(1) === 'in' && accept('not')) negated = !negated;
  const operator = peek();
  let truth = truthOf(left);
  if (/^([=!]==?|in)$/.test(operator) && accept(operator)) {
    const [a, b] = [left.text, operand().text];
    truth = !isKnown(a) || !isKnown(b) ? undefined : operator === 'in' ? b.includes(a) : (a === b) === operator.startsWith('=');
  }
  return negated ? not(truth) : truth;
}

/** Joins parts by `and`, which one false part decides, or by `or`, which one true part does. */
function chain({ accept }: Cursor, word: string, sign: string, decides: boolean, part: () => Truth): Truth {
  const truths = [part()];
  while (accept(word) || (accept(sign) && accept(sign))) truths.push(part());
  return truths.includes(decides) ? decides : truths.includes(undefined) ? undefined : !decides;
}

/** Reads as much of a condition as is understood. The truth counts only if that was all of it. */
export const condition = (cursor: Cursor): Truth => chain(cursor, 'or', '|', true, () => chain(cursor, 'and', '&', false, () => comparison(cursor)));
