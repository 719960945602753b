// People give leave in more ways than any grammar holds. The weights tell how often a prompt with the same traits did. They never make a rule.
import { once } from '../../gate/memo';
import { isOutward } from '../lifting';
import { mentionedIn } from '../mentions';
import { branchOf } from '../reader/banned-acts';
import type { Ground } from '../reader/paths';
import { isReadOnly, type Statement } from '../reader/statement';
import { anyHas, overlap } from '../reader/tokens';
import { opensQuestion, ponders } from './guises';
import { spokenOf } from './subjects';
import { type Case, type Matter, traitsOf } from './traits';
import fitted from './weights.json';

/** The logarithm of the odds from which a send-back is too likely to be false. Nearly all real prompts leave the action unnamed, so that takes most. */
const LIKELY: Record<Matter, number> = { hold: -0.5, raised: 0, named: 0.5, aside: 0.5, unnamed: 1.25 };
/** A rule that was made to last needs this much more. */
const LASTING = 3.5;
/** And so does what cannot be taken back. */
const OUTWARD = 0.75;
/** Below this, what the grammar takes for a loose go-ahead is hardly ever one. */
const UNLIKELY = -3;
const MAX_CURT = 2;

/** The file is one string, with a weight and its trait on each line. As an object it would slow every start of the monitor. */
const weights = once(() => new Map(fitted.split('\n').map((line) => [line.slice(line.indexOf(' ') + 1), parseFloat(line)])));

/** It asks about its matter, hedges, puts it off, keeps it away, or is the user's own to do. */
function holdsOff(statement: Statement, next: Statement | undefined): boolean {
  const { marks, upToAgent, tokens, force } = statement;
  return opensQuestion(statement, next) || marks.has('hedge') || (marks.has('later') && !upToAgent)
    || anyHas(tokens, 'mark:asIs', 'cue:without', 'cue:ban') || (force === 'remark' && anyHas(tokens, 'offer'));
}

/** The grammar is sure of these, and the weights do not overrule it. */
function withholds({ rule, message, statements }: Case, matter: Matter): boolean {
  // A rule that waits for nothing is not ended by "go" or "today then".
  const waits = rule.approval ?? rule.lifetime === 'hold';
  if (matter === 'unnamed' && !waits && statements.flatMap(({ topics }) => topics).length <= MAX_CURT) return true;
  // Nor by a ban on something else.
  if (matter === 'unnamed' && statements.some(({ force }) => force === 'ban')) return true;
  // A bare "approved" is for what the agent has just shown.
  if (matter === 'unnamed' && message && rule.checks.some(isOutward) && statements.every(({ answer }) => answer)) return true;
  const said = statements.flatMap(({ tokens }) => tokens);
  // "Push it" does not say "to main".
  const lacksTarget = rule.checks.every((check) => check.kind === 'act' && check.targets && !overlap(said.flatMap(branchOf), check.targets));
  const isOfOther = ({ answer, signs }: Statement): boolean => (answer === 'pick' && !isReadOnly(rule.checks)) || signs.has('reaffirms') || signs.has('rule') || signs.has('sweeps');
  const speaksOfIt = ({ tokens, quote }: Statement): boolean => spokenOf(tokens, [rule]).length + mentionedIn(quote, [rule]).length > 0;
  return statements[0]?.answer === 'no' || lacksTarget || ponders(statements)
    || statements.some((each, at) => isOfOther(each) || (holdsOff(each, statements[at + 1]) && speaksOfIt(each)));
}

export function weigh(each: Case, ground: Ground): 'likely' | 'open' | 'unlikely' {
  const { matter, traits } = traitsOf(each, ground);
  let odds = 0;
  for (const [trait, share] of traits) odds += (weights().get(trait) ?? 0) * share;
  const least = LIKELY[matter] + (each.rule.scope === 'session' ? 0 : LASTING) + (each.rule.checks.some(isOutward) ? OUTWARD : 0);
  return odds >= least && !withholds(each, matter) ? 'likely' : odds < UNLIKELY ? 'unlikely' : 'open';
}
