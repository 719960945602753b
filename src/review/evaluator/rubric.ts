import { Criterion, PASS_SCORE, type RequirementResult, type Rubric, type Spec } from '../../protocol';

export const DEFAULT_RUBRIC: Rubric = { completeness: 30, interaction: 25, 'edge-cases': 20, design: 15, craft: 10 };

const sum = (term: (criterion: Criterion) => number): number => Criterion.options.reduce((total, criterion) => total + term(criterion), 0);

export function adjusted(rubric: Rubric, weights: Partial<Rubric> = {}): Rubric {
  const changed = { ...rubric, ...weights };
  if (sum((criterion) => changed[criterion]) === 0) throw new Error('At least one weight of the rubric must be above 0.');
  return changed;
}

/** The weighted mean of the judge's marks. Evidence bounds it, so that generous marks cannot pass work that was seen to fail, or hardly seen. */
export function scoreOf(marks: Rubric, rubric: Rubric, { requirements }: Spec, results: readonly RequirementResult[]): number {
  const [passed = 0, failed = 0] = ['pass', 'fail'].map((kind) => results.filter(({ result }) => result === kind).length);
  const bounded = { ...marks, completeness: Math.min(marks.completeness, (100 * passed) / Math.max(passed + failed, 1)) };
  const mean = Math.round(sum((criterion) => bounded[criterion] * rubric[criterion]) / sum((criterion) => rubric[criterion]));
  // Many a constraint is about code, which a user never sees.
  const visible = results.filter((_, index) => !requirements[index]?.constraint);
  const shown = passed > 0 && 2 * visible.filter(({ result }) => result === 'pass').length >= visible.length;
  return failed === 0 && shown ? mean : Math.min(mean, PASS_SCORE - 1);
}

export const weightsText = (rubric: Rubric): string => Criterion.options.map((criterion) => `${criterion}=${rubric[criterion]}`).join(',');

/** Reads what `weightsText` writes, or a part of it. */
export function weightsIn(text: string): Partial<Rubric> {
  return Object.fromEntries(text.split(',').map((pair) => {
    const [, name, weight] = /^\s*([\w-]+)\s*=\s*(100|\d{1,2})\s*$/.exec(pair) ?? [];
    const criterion = Criterion.safeParse(name).data;
    if (!criterion) throw new Error(`Give weights from 0 to 100, as in ${weightsText(DEFAULT_RUBRIC)}.`);
    return [criterion, Number(weight)];
  }));
}
