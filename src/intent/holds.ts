import type { Anchor } from './anchor';
import { ponders } from './leeway/guises';
import { goesOn } from './leeway/subjects';
import { weigh } from './leeway/weighing';
import { type Lifting, open } from './lifting';
import type { Ground } from './reader/paths';
import { asksForProse, asksForWork, isReadOnly, isTalk, pathsIn, type Statement } from './reader/statement';
import { retire } from './stating';

/** The weights know replies, and no briefings. */
const MAX_WEIGHED = 8;

const holdsAll = ({ checks }: Anchor): boolean => isReadOnly(checks);

/** What the user's next words mean for a hold. */
type Turn = 'go' | 'work' | 'assent' | 'unclear' | 'talk';

const WORK: Statement['verbs'] = ['change', 'write', 'implement', 'task', 'create'];

/** "You can start on it", as opposed to "you can edit a.ts". */
const permitsWork = ({ force, verbs, aboutPlan, wants }: Statement): boolean =>
  force === 'permit' && !aboutPlan && pathsIn(wants?.checks).length === 0 && verbs.some((verb) => WORK.includes(verb));

const isCurt = ({ force, signs, answer, marks, topics }: Statement): boolean =>
  force === 'remark' && answer !== 'no' && signs.size === 0 && !marks.has('yet') && topics.length <= 2;

function turnOf(statements: readonly Statement[], offer: readonly Statement[], proposes: boolean): Turn {
  const now = statements.filter(({ marks }) => !marks.has('later'));
  const answers = now.flatMap(({ answer, force }) => (force === 'go' ? 'go' : answer ?? []));
  const offersWork = offer.some(({ verbs, aboutPlan }) => !aboutPlan && !isTalk(verbs));
  const asksToTalk = now.some(({ force, verbs, aboutPlan }) => (force === 'request' || force === 'permit') && (aboutPlan || isTalk(verbs)));
  // "Looks good, but first add a rollback step" approves nothing yet. "Go ahead, and tell me when it is done" does.
  const stalls = asksToTalk && (answers[0] !== 'go' || now.some(({ marks, aboutPlan }) => marks.has('yet') || aboutPlan));
  const work = now.filter(asksForWork);
  if (now.some((each) => permitsWork(each) || each.signs.has('relents')) || work.some(({ verbs }) => verbs.includes('implement'))) return 'go';
  if (work.length === 0 && !answers.includes('go') && ponders(statements)) return 'talk';
  if (!stalls && (offer.length > 0 ? offersWork && (answers.includes('go') || answers[0] === 'yes') : answers.includes('go'))) return 'go';
  if (work.some((each) => !asksForProse(each))) return 'work';
  if (asksToTalk || work.length > 0) return 'talk';
  const bareYes = answers[0] === 'yes' && now.length === 1 && offer.length === 0 && proposes;
  // After "shall I?", a few words that neither ask nor wait are a yes of some kind.
  const curt = offersWork && statements.length === 1 && now.length === 1 && now.every(isCurt);
  // "Go on, what else?" asks for more talk.
  const resumes = now.some(({ signs }) => signs.has('over')) && now.at(-1)?.force !== 'question';
  if (curt || bareYes || answers.includes('pick') || resumes) return 'assent';
  return now.some(({ commandLike }) => commandLike) ? 'unclear' : 'talk';
}

/** Ends the holds that the user's words end. `offer` is the agent's last question. */
export function releaseHolds(lifting: Lifting, statements: readonly Statement[], offer: readonly Statement[], ground: Ground): void {
  const { memory, anchors, message } = lifting;
  const hold = anchors.findLast(holdsAll);
  const likelihood = hold && statements.length <= MAX_WEIGHED ? weigh({ rule: hold, message, statements }, ground) : 'open';
  const read = turnOf(statements, offer, lifting.proposes);
  const offersOther = offer.length > 0 && !offer.some(({ verbs }) => verbs.includes('implement') || verbs.includes('change'));
  const isLoose = read === 'assent' || read === 'unclear' || (read === 'go' && offersOther && !statements.some(asksForWork));
  const turn = likelihood === 'unlikely' && isLoose ? 'talk' : likelihood === 'likely' && (read === 'talk' || read === 'unclear') ? 'assent' : read;
  const go = statements.find(({ force, signs, topics }, at) => force === 'go' || (signs.has('over') && topics.length === 0 && statements[at - 1]?.answer === 'yes'));
  // "Don't commit yet" ends at a bare "go ahead", which has nothing else to refer to.
  const bareGo = (turn === 'go' || go?.force === 'remark') && offer.length === 0 && !anchors.some(holdsAll) && !statements.some(asksForWork);
  const talksOn = statements.some(({ force, verbs, answer }) => force === 'question' || force === 'request' || isTalk(verbs) || answer === 'no');
  // A hold for one turn outlasts only more of the same talk.
  const movesOn = statements.some(({ force, topics, signs }) => force === 'remark' && (topics.length > 0 || !signs.has('stalls'))) && !talksOn;
  for (const anchor of anchors.filter(({ lifetime }) => lifetime === 'hold' || lifetime === 'turn')) {
    // "Just investigate for now, no edits" ends whole.
    const isOtherHalf = anchor.checks.length === 0 && anchors.some((other) => holdsAll(other) && other.sentence === anchor.sentence);
    if (!holdsAll(anchor) && !isOtherHalf) {
      // "Yes, carry on" is for the work, and not for a commit.
      if (go && bareGo && (go.force === 'go' || goesOn(anchor))) open(lifting, anchor, anchor.checks.length > 0 ? anchor.checks.map((_, check) => ({ check })) : [{}], go);
    } else if (turn === 'go' || (turn === 'talk' ? anchor.lifetime === 'turn' && movesOn && likelihood !== 'unlikely' : !anchor.approval)) retire(memory, anchor);
    else if (turn === 'work' || turn === 'assent') memory.update(anchor, { status: 'disputed' });
  }
}

/** An approved plan is a go-ahead. */
export function endReadOnly({ memory, anchors }: Lifting): void {
  for (const anchor of anchors.filter(holdsAll)) retire(memory, anchor);
}
