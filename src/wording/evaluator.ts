import type { Criterion, EvaluatorView, Round, Rubric } from '../protocol';
import { ENDINGS, MAX_ROUNDS, PASS_SCORE } from '../protocol/evaluator-limits';

const CRITERIA: Record<Criterion, string> = {
  completeness: 'completeness', interaction: 'interaction', 'edge-cases': 'edge cases', design: 'code and design', craft: 'craft',
};

export const passes = ({ score, trusted }: Round): boolean => trusted && score >= PASS_SCORE;

export const isUnderWay = ({ doing, loop }: EvaluatorView): boolean => doing !== undefined || (loop !== undefined && !loop.ended);

export const verdictOf = (round: Round): string => `${round.score} of 100, ${round.trusted ? (passes(round) ? 'passes' : 'does not pass') : 'untrusted'}`;

export const marksLine = ({ marks }: Round, rubric: Rubric): string =>
  (Object.keys(CRITERIA) as Criterion[]).map((criterion) => `${CRITERIA[criterion]} ${marks[criterion]} (weight ${rubric[criterion]})`).join(', ');

export const specLine = ({ spec }: EvaluatorView): string => `Spec version ${spec.version}, from ${spec.file?.replace(/.*[/\\]/, '') ?? 'what you said'}`;

export function loopLine({ loop, rounds }: EvaluatorView): string | undefined {
  if (loop?.ended) return `The loop has ended: ${ENDINGS[loop.ended]}.`;
  return loop && `Looping until ${PASS_SCORE}: ${rounds.length} of at most ${MAX_ROUNDS} rounds.`;
}

export const calibrationLine = ({ calibration }: EvaluatorView): string | undefined =>
  calibration && `On examples worth ${calibration.map(({ worth }) => worth).join(', ')}, the judge gave ${calibration.map(({ score }) => score).join(', ')}.`;
