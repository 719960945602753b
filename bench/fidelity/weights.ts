// Logistic regression over the traits of labelled passages.
import os from 'node:os';
import { holdsPlan } from '../../src/intent/hearing';
import { statementsOf } from '../../src/intent/reader';
import { framesOf } from '../../src/intent/reader/frames';
import { english } from '../../src/intent/reader/languages/english';
import { quoteOf } from '../../src/intent/reader/quotes';
import { Repository } from '../../src/intent/reader/repository';
import { type Count, countTraits, type Family, passagesOf, type Weights } from '../../src/intent/reader/traits';
import { regress, type Sample } from '../regression';
import { isExample, type Labelled, overlap } from './labelled';

/** A trait that fewer repositories show is one developer's habit, or their product's name. */
const MIN_REPOSITORIES = 4;
const MIN_WEIGHT = 0.07;
/** How much a passage counts. Rules are rare. */
const IMPORTANCE = { rule: 4, unclear: 2, none: 1 };
/** Outside English, most rules come from the examples. This trait takes up their surplus, and is then left out. */
const WRITTEN = 'written';
const PENALTY = 6;
const ROUNDS = 100;

interface Trait {
  family: Family;
  name: string;
  after?: string;
  repositories: Set<string>;
}

interface Example {
  words: string;
  kind: keyof typeof IMPORTANCE;
  traits: [Trait, number][];
}

/** The passages of a prompt, but for those that hold only the edge of a rule. A plan is an agent's prose. */
function examplesOf({ text, spans, repository: name }: Labelled, known: Map<string, Trait>): Example[] {
  const repository = new Repository(os.devNull);
  const frames = holdsPlan({ kind: 'prompt', text }) ? [] : framesOf(text, repository, false);
  return passagesOf(frames, statementsOf(frames, { repository })).flatMap(({ frames: [first, ...rest] }, at, passages): Example[] => {
    if (!first) return [];
    const words = quoteOf(first, rest.at(-1));
    const touched = spans.filter((span) => overlap(text, words, span) > 0);
    const held = touched.filter((span) => overlap(text, words, span) >= (span.end - span.start) / 2);
    if (touched.length > 0 && held.length === 0) return [];
    const traits: Example['traits'] = [];
    const count: Count = (family, trait, share, after) => {
      const key = [family, trait, after].join('\n');
      const found = known.get(key) ?? { family, name: trait, after, repositories: new Set() };
      known.set(key, found);
      found.repositories.add(name);
      traits.push([found, share]);
    };
    countTraits(passages, at, count);
    if (isExample(name) && first.sentence.language !== english) count('shape', WRITTEN, 3);
    return [{ words, traits, kind: held.length === 0 ? 'none' : held.every(({ unclear }) => unclear) ? 'unclear' : 'rule' }];
  });
}

export function fit(prompts: readonly Labelled[]): Weights {
  const known = new Map<string, Trait>();
  const examples = prompts.flatMap((prompt) => examplesOf(prompt, known));
  const repeats = new Map<string, number>();
  for (const { words } of examples) repeats.set(words, (repeats.get(words) ?? 0) + 1);
  const traits = [...known.values()].filter(({ name, after, repositories }) => repositories.size >= MIN_REPOSITORIES && /^\p{L}/u.test(after ?? name));

  const numbers = new Map(traits.map((trait, at) => [trait, at]));
  const fitted = regress(examples.map(({ words, kind, traits: all }): Sample => {
    const own = all.filter(([trait]) => numbers.has(trait));
    // Some developers paste the same sentence into every prompt.
    const importance = IMPORTANCE[kind] / Math.sqrt(repeats.get(words) ?? 1);
    return { traits: Int32Array.from(own, ([trait]) => numbers.get(trait) ?? 0), shares: Float64Array.from(own, ([, share]) => share), holds: kind !== 'none', importance };
  }), traits.length, PENALTY, ROUNDS);

  const weights: Weights = {};
  for (const { family, name, after, weight } of traits.map((trait, at) => ({ ...trait, weight: fitted[at] ?? 0 })).sort((a, b) => b.weight - a.weight)) {
    if (Math.abs(weight) < MIN_WEIGHT || (family === 'shape' && name === WRITTEN)) continue;
    const table = after === undefined ? (weights[family] ??= {}) : ((weights.after ??= Object.create(null) as Record<string, Record<string, number>>)[after] ??= {});
    table[name] = Number(weight.toFixed(2));
  }
  return weights;
}
