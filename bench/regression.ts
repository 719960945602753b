// Logistic regression, for the weights of the reader and of leeway.

export interface Sample {
  /** The numbers of its traits. */
  traits: Int32Array;
  /** How much each of them counts, where that is not 1. */
  shares?: Float64Array;
  holds: boolean;
  importance: number;
}

const STEP = 0.3;

export const oddsOf = ({ traits, shares }: Sample, weights: Float64Array): number =>
  traits.reduce((sum, trait, at) => sum + (weights[trait] as number) * (shares?.[at] ?? 1), 0);

/** The weights of so many traits. */
export function regress(samples: readonly Sample[], count: number, penalty: number, rounds: number): Float64Array {
  const [weights, squares] = [new Float64Array(count), new Float64Array(count).fill(1)];
  for (let round = 0; round < rounds; round++) {
    const slopes = weights.map((weight) => penalty * weight);
    for (const sample of samples) {
      const error = (1 / (1 + Math.exp(-oddsOf(sample, weights))) - Number(sample.holds)) * sample.importance;
      sample.traits.forEach((trait, at) => ((slopes[trait] as number) += error * (sample.shares?.[at] ?? 1)));
    }
    slopes.forEach((slope, trait) => ((weights[trait] as number) -= STEP * slope / Math.sqrt(((squares[trait] as number) += slope ** 2))));
  }
  return weights;
}
