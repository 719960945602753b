import type { Anchor } from './anchor';
import { type Lifting, open } from './lifting';
import { asksForWork, type Statement } from './reader';
import { retire } from './stating';

const isReadOnly = ({ checks }: Anchor): boolean => checks.some(({ kind }) => kind === 'read-only');

/** What the user's next words mean for a hold. */
type Turn = 'go' | 'work' | 'unclear' | 'talk';

function turnOf(statements: readonly Statement[], offer: readonly Statement[]): Turn {
  const now = statements.filter(({ marks }) => !marks.has('later'));
  const [first] = now;
  const offersWork = offer.some(({ verbs, aboutPlan }) => !aboutPlan && (verbs.length === 0 || verbs.some((verb) => verb !== 'inspect' && verb !== 'tell')));
  const onlyTalk = now.some(({ force, verbs, aboutPlan }) => (force === 'request' || force === 'permit') && (aboutPlan || verbs.every((verb) => verb === 'inspect' || verb === 'tell')) && verbs.length > 0);
  const permits = now.some(({ force, verbs, aboutPlan, wants }) => force === 'permit' && !aboutPlan && !wants?.checks.some((want) => want.kind === 'protected' && !want.paths.includes('**'))
    && verbs.some((verb) => ['change', 'write', 'implement', 'task', 'create'].includes(verb)));
  const work = now.filter(asksForWork);
  const prose = work.every(({ wants }) => wants?.checks.some((want) => want.kind === 'protected' && want.paths.every((path) => /\.(md|txt)$/.test(path))));
  if (permits || work.some(({ verbs }) => verbs.includes('implement'))) return 'go';
  if (!onlyTalk && ((now.some(({ force }) => force === 'go') && (offersWork || offer.length === 0)) || (first?.answer === 'yes' && offersWork))) return 'go';
  if (work.length > 0 && !prose) return 'work';
  if (onlyTalk || work.length > 0) return 'talk';
  const bareYes = first?.answer === 'yes' && now.length === 1 && offer.length === 0;
  return bareYes || first?.answer === 'pick' || now.some(({ commandLike }) => commandLike) ? 'unclear' : 'talk';
}

/** Ends the holds that the user's words end. `offer` is the agent's last question. */
export function releaseHolds(lifting: Lifting, statements: readonly Statement[], offer: readonly Statement[]): void {
  const { memory, anchors } = lifting;
  const turn = turnOf(statements, offer);
  const go = statements.find(({ force }) => force === 'go');
  for (const anchor of anchors.filter(({ lifetime }) => lifetime === 'hold' || lifetime === 'turn')) {
    if (!isReadOnly(anchor)) {
      // "Don't commit yet" ends at a bare "go ahead", which has nothing else to refer to.
      const bare = go && turn === 'go' && offer.length === 0 && !anchors.some(isReadOnly) && !statements.some(asksForWork);
      if (bare) open(lifting, anchor, anchor.checks.length > 0 ? anchor.checks.map((_, check) => ({ check })) : [{}], go);
    } else if (turn === 'go' || (turn !== 'talk' && !anchor.approval)) retire(memory, anchor);
    else if (turn !== 'talk') memory.update(anchor, { status: 'disputed' });
    else if (anchor.lifetime === 'turn' && !statements.every(({ force }) => force === 'question' || force === 'request') && statements.some(({ topics }) => topics.length > 0)) retire(memory, anchor);
  }
}

/** An approved plan is a go-ahead. */
export function endReadOnly({ memory, anchors }: Lifting): void {
  for (const anchor of anchors.filter(isReadOnly)) retire(memory, anchor);
}
