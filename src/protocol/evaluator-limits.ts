// Apart from the messages, so that the webview can have these without zod.
import type { Ending } from './evaluator';

export const PASS_SCORE = 80;
export const MAX_ROUNDS = 15;

export const ENDINGS: Record<Ending, string> = {
  passed: `the score reached ${PASS_SCORE}`,
  rounds: `${MAX_ROUNDS} rounds have passed`,
  cap: 'the agent allows no more holds in one turn',
  prompt: 'the user sent another prompt',
  stopped: 'it was stopped',
  untrusted: "the judge's scores are untrusted",
  unheard: 'the agent did not wait for its feedback',
  failed: 'a round could not be made',
};
