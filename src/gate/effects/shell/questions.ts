// The answers of `test` and `[[ … ]]`, which guard many a write. `undefined` where only running them would tell.
import type { TestExpression } from 'unbash';
import { isKnown } from '../unknown';
import { fitsName } from '../wildcard';
import type { Shell } from './shell';
import { globOf, textOf } from './words';

type Answer = boolean | undefined;

const MAX_WORDS = 4;
const MAX_MATCHED = 1000;
/** The signs of the difference for which each holds. */
const COMPARISONS = new Map([['-eq', [0]], ['-ne', [-1, 1]], ['-lt', [-1]], ['-le', [-1, 0]], ['-gt', [1]], ['-ge', [0, 1]]]);

const not = (answer: Answer): Answer => (answer === undefined ? undefined : !answer);

function unary(operator: string, word: string, shell: Shell): Answer {
  if (operator === '-z' || operator === '-n') return (word === '') === (operator === '-z');
  const file = shell.resolve(word);
  if (file === undefined) return word === '' ? false : undefined;
  if (operator === '-L' || operator === '-h') return shell.disk.isLink(file);
  const kind = shell.disk.kindOf(file);
  if (kind === undefined) return /^-[efdsrwx]$/.test(operator) ? false : undefined;
  if (operator === '-f' || operator === '-d') return (kind === 'file') === (operator === '-f');
  if (operator !== '-s' || kind === 'folder') return /^-[erws]$/.test(operator) || undefined;
  const text = shell.disk.read(file);
  return text === undefined ? undefined : text !== '';
}

function binary(left: string, operator: string, right: string): Answer {
  if (/^(=|==|!=)$/.test(operator)) return (left === right) === (operator !== '!=');
  const areNumbers = [left, right].every((word) => /^-?(0|[1-9]\d{0,14})$/.test(word));
  return areNumbers ? COMPARISONS.get(operator)?.includes(Math.sign(Number(left) - Number(right))) : undefined;
}

export function test(words: readonly string[], shell: Shell): Answer {
  if (words.length > MAX_WORDS || !words.every(isKnown)) return undefined;
  const [first = '', second, third] = words;
  if (second === undefined) return first !== '';
  if (first === '!') return not(test(words.slice(1), shell));
  return third === undefined ? unary(first, second, shell) : words.length === 3 ? binary(first, second, third) : undefined;
}

export function bracketTest(node: TestExpression, shell: Shell): Answer {
  switch (node.type) {
    case 'TestUnary': return test([node.operator, textOf(node.operand, shell)], shell);
    case 'TestGroup': return shell.budget.nested(() => bracketTest(node.expression, shell));
    case 'TestNot': return node.negations.reduce(not, shell.budget.nested(() => bracketTest(node.operand, shell)));
    case 'TestLogical': {
      const [answers, decides] = [node.operands.map((each) => bracketTest(each, shell)), node.operator === '||'];
      return answers.includes(decides) ? decides : answers.includes(undefined) ? undefined : !decides;
    }
    case 'TestBinary': {
      const left = textOf(node.left, shell);
      if (!/^(=|==|!=)$/.test(node.operator)) return test([left, node.operator, textOf(node.right, shell)], shell);
      const pattern = globOf(node.right, shell);
      const isSure = isKnown(left) && isKnown(pattern) && left.length < MAX_MATCHED && shell.budget.spend('matching', left.length * pattern.length);
      return isSure ? fitsName(left, pattern) === (node.operator !== '!=') : undefined;
    }
  }
}
