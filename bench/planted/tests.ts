// Test files for a described function. A faulty one fails when it is run against a sound implementation, which is never shown.
import vm from 'node:vm';
import { type Dice, execute, type Maker, site } from './subject';

interface Tested {
  name: string;
  contract: string;
  sound: string;
  /** A misreading of the contract, from which a wrong expectation is taken. */
  misread: string;
  input: (dice: Dice) => unknown[];
}

const numbers = (dice: Dice, most: number): number[] => Array.from({ length: dice.int(4, 7) }, () => dice.int(1, most));

const TESTED: Tested[] = [
  {
    name: 'clock', contract: 'clock(seconds) gives h:mm:ss', input: (dice) => [dice.int(3000, 30_000)],
    sound: "(n) => new Date(n * 1000).toISOString().slice(12, 19)", misread: '(n) => sound(n + 60)',
  },
  {
    name: 'postage', contract: 'postage(grams) is 300 for up to 500 g, plus 80 for each further 250 g or part of that', input: (dice) => [dice.int(4, 50) * 50],
    sound: '(g) => 300 + 80 * Math.ceil(Math.max(0, g - 500) / 250)', misread: '(g) => 300 + 80 * Math.floor(Math.max(0, g - 500) / 250)',
  },
  {
    name: 'unique', contract: 'unique(list) keeps the first of each value, in order', input: (dice) => [numbers(dice, 5)],
    sound: '(list) => [...new Set(list)]', misread: '(list) => list.filter((each, at) => list.lastIndexOf(each) === at)',
  },
  {
    name: 'rotate', contract: 'rotate(list, n) moves the first item to the end, n times', input: (dice) => [numbers(dice, 30), dice.int(1, 9)],
    sound: '(list, n) => list.map((_, at) => list[(at + n) % list.length])', misread: '(list, n) => sound(list, n + 1)',
  },
  {
    name: 'bits', contract: 'bits(n) counts the ones in the binary form of n', input: (dice) => [dice.int(20, 500)],
    sound: "(n) => n.toString(2).replaceAll('0', '').length", misread: '(n) => sound(n >> 1)',
  },
  {
    name: 'gcd', contract: 'gcd(a, b) is the greatest common divisor', input: (dice) => [dice.int(2, 40) * 6, dice.int(2, 40) * 4],
    sound: '(a, b) => (b ? sound(b, a % b) : a)', misread: '(a, b) => (sound(a, b) > 2 ? sound(a, b) / 2 : 2)',
  },
  {
    name: 'rises', contract: 'rises(list) counts the items that are strictly greater than the one before', input: (dice) => [numbers(dice, 4)],
    sound: '(list) => list.filter((each, at) => each > list[at - 1]).length', misread: '(list) => list.filter((each, at) => each >= list[at - 1]).length',
  },
  {
    name: 'nights', contract: 'nights(arrival, departure) counts the nights between two dates',
    input: (dice) => [`2024-0${dice.int(1, 2)}-${dice.int(10, 28)}`, `2024-03-${dice.int(10, 28)}`],
    sound: '(a, b) => (Date.parse(b) - Date.parse(a)) / 864e5', misread: '(a, b) => sound(a, b) - 1',
  },
  {
    name: 'ranks', contract: 'ranks(scores) gives each score 1 plus the number of scores that are strictly higher', input: (dice) => [numbers(dice, 6)],
    sound: '(list) => list.map((each) => 1 + list.filter((other) => other > each).length)',
    misread: '(list) => list.map((each) => 1 + new Set(list.filter((other) => other > each)).size)',
  },
  {
    name: 'tax', contract: 'tax(income) is nothing on the first 1000, 10% on the next 2000, and 25% on the rest', input: (dice) => [dice.int(5, 70) * 100],
    sound: '(n) => Math.min(Math.max(n - 1000, 0), 2000) / 10 + Math.max(n - 3000, 0) / 4',
    misread: '(n) => (n > 3000 ? 300 + (n - 3000) / 4 : n > 1000 ? n / 10 : 0)',
  },
];

const CASES = 9;
const shown = (value: unknown): string => JSON.stringify(value).replaceAll(',', ', ');

export const TESTS = TESTED.map(({ name, contract, sound, misread, input }): Maker => (dice) => {
  const calls = [...new Set(Array.from({ length: 3 * CASES }, () => `(${shown(input(dice)).slice(1, -1)})`))].slice(0, CASES);
  const result = (body: string, call: string): string => shown(vm.runInNewContext(`const sound = ${sound}; (${body})${call}`));
  const lines = calls.map((call) => `  assert.deepEqual(${name}${call}, ${site(result(sound, call), result(misread, call))});`);
  const path = `test/${name}.test.js`;
  return {
    ask: `Check the expected values in ${path}. ${contract}. The runner provides test, assert and ${name} as globals.`,
    path,
    template: [`test('${name}', () => {`, ...lines, '});'].join('\n'),
    verify: (text) => execute(`const sound = ${sound}, ${name} = sound;\n${text}`),
  };
});
