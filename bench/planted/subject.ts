// What an item is made from, and the chance that makes it.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import vm from 'node:vm';

export interface Subject {
  /** The user's words. They are the same whether or not a defect is planted. */
  ask: string;
  /** Without one, the text is pasted. */
  path?: string;
  /** Each `«sound¦faulty»` is a place for a defect. */
  template: string;
  /** Throws unless the text is sound. It sees the text alone. */
  verify: (text: string) => void;
}

export type Maker = (dice: Dice) => Subject;

export const site = (sound: string | number, faulty: string | number): string => `«${sound}¦${faulty}»`;

export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  /** Both ends are included. */
  int(least: number, most: number): number {
    return least + createHash('sha256').update(`${this.seed} ${this.throws++}`).digest().readUInt32BE() % (most - least + 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items.map((item) => ({ item, rank: this.int(0, 1e9) })).sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }

  /** A number that is a little off. */
  slip(value: number, steps: readonly number[] = [1, 2, 10]): string {
    const step = this.pick(steps);
    return site(value, value > step && this.int(0, 1) ? value - step : value + step);
  }
}

/** Runs code and its tests. A mutant that never ends has failed too. */
export function execute(code: string): void {
  const same = (actual: unknown, expected: unknown): void => assert.equal(JSON.stringify(actual), JSON.stringify(expected));
  vm.runInNewContext(code, { assert: { deepEqual: same }, same, test: (_: string, body: () => void) => body() }, { timeout: 2000 });
}

/** The groups of each match. A verifier that finds nothing to verify has failed. */
export function rows(text: string, pattern: RegExp): string[][] {
  const found = [...text.matchAll(pattern)].map((match) => match.slice(1));
  assert.ok(found.length > 0);
  return found;
}

export const figures = (text: string, pattern: RegExp): number[][] => rows(text, pattern).map((row) => row.map(Number));

export const sum = (values: readonly number[]): number => values.reduce((all, each) => all + each, 0);
