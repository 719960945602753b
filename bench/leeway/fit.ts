// Writes the weights of leeway anew, and says how they do on groups of examples that they were not fitted to: npx tsx bench/leeway/fit.ts PROMPTS
import fs from 'node:fs';
import path from 'node:path';
import { traitsOf } from '../../src/intent/leeway/traits';
import { oddsOf, regress, type Sample } from '../regression';
import { bystanders, type Example, examples } from './cases';

/** A trait that fewer groups show is one example's subject, or one developer's habit. */
const MIN_GROUPS = 4;
const MIN_WEIGHT = 0.2;
const PENALTY = 1.5;
const ROUNDS = 120;
const FOLDS = 4;

function report(heldOut: readonly { holds: boolean; odds: number }[]): void {
  const share = (holds: boolean, least: number): string => {
    const some = heldOut.filter((each) => each.holds === holds);
    return `${(100 * some.filter(({ odds }) => odds >= least).length / some.length).toFixed(1)}% of ${some.length}`;
  };
  console.table([-3, 0, 0.5, 1, 1.5, 3].map((least) => ({ 'odds from': least, wanted: share(true, least), unwanted: share(false, least) })));
}

async function main(): Promise<void> {
  const [file] = process.argv.slice(2);
  if (!file) throw new Error('Name the file that bench/fidelity/collect.ts wrote.');
  const written = await examples();
  const weighed = (example: Example) => ({ ...example, ...traitsOf(example, example.ground) });
  const real = bystanders(file, written).map(weighed).filter(({ matter }) => matter === 'unnamed' || matter === 'aside');
  const all = [...written.map(weighed), ...real];
  const groups = new Map<string, Set<number>>();
  for (const { traits, group } of all) for (const trait of traits.keys()) groups.set(trait, (groups.get(trait) ?? new Set<number>()).add(group));
  const names = [...groups].filter(([, { size }]) => size >= MIN_GROUPS).map(([name]) => name);
  const numbers = new Map(names.map((name, at) => [name, at]));
  const samples = all.map(({ traits, wanted, group }) => {
    const known = [...traits].filter(([name]) => numbers.has(name));
    const shares = Float64Array.from(known, ([, share]) => share);
    return { traits: Int32Array.from(known, ([name]) => numbers.get(name) ?? 0), shares, holds: wanted, importance: 1, fold: group % FOLDS };
  });
  const fit = (some: readonly Sample[]): Float64Array => regress(some, names.length, PENALTY, ROUNDS).map((weight) => (Math.abs(weight) < MIN_WEIGHT ? 0 : weight));

  report(Array.from({ length: FOLDS }, (_, fold) => {
    const weights = fit(samples.filter((sample) => sample.fold !== fold));
    return samples.slice(0, written.length).filter((sample) => sample.fold === fold).map((sample) => ({ holds: sample.holds, odds: oddsOf(sample, weights) }));
  }).flat());

  const weights = [...fit(samples)].flatMap((weight, at) => (weight === 0 ? [] : [[names[at], Number(weight.toFixed(2))] as const])).sort(([, a], [, b]) => b - a);
  fs.writeFileSync(path.join(import.meta.dirname, '../../src/intent/leeway/weights.json'), `${JSON.stringify(weights.map(([name, weight]) => `${weight} ${name}`).join('\n'))}\n`);
}

void main();
