// Inputs for property tests that are nearly right, and so get past a parser's first check.
import fc from 'fast-check';

export const SEEDED = { seed: 10, numRuns: 300 };

export const oddText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 20 }),
  fc.constantFrom('', '\0', '\uD800', '__proto__', 'constructor', 'toString', '"', '\\', '../..', '{"a":', '[]', 'null'),
);

const oddValue = fc.oneof(oddText, fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: null }));

function mangle(value: any, [step, ...way]: number[], replacement: unknown): unknown {
  const keys = typeof value === 'object' && value ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: mangle(value[key], way, replacement) });
}

/** One of the samples with up to three of its parts replaced or left out, as it is after a trip through JSON. */
export const mangled = (samples: readonly unknown[]): fc.Arbitrary<any> => fc.tuple(
  fc.constantFrom(...samples),
  fc.array(fc.tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), fc.option(oddValue, { nil: undefined })), { maxLength: 3 }),
).map(([sample, changes]) => JSON.parse(JSON.stringify(changes.reduce((value, [way, replacement]) => mangle(value, way, replacement), sample)) ?? 'null'));
