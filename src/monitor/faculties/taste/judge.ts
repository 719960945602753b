// Before the user is troubled over a costly rejection, the judge may settle what it meant. No hook waits for it.
import * as z from 'zod';
import { Verdict } from '../../../taste/lessons';
import type { Precedent } from '../../../taste/precedent';
import { isOff } from '../../inactive';
import type { Monitor } from '../../monitor';
import type { Marks } from './marks';

const INSTRUCTIONS = `A developer rejected something that their coding agent did, and which is hard to take back. Say whether that shows a standing \
objection, which will hold for a similar request ("standing"), or was plainly peculiar to that occasion ("one-off"). In any doubt say "unclear", and the \
developer will be asked.`;
const Answer = z.object({ verdict: Verdict });
const MAX_QUESTIONS = 3;

export async function consultJudge(monitor: Monitor, marks: Marks, unsettled: readonly Precedent[]): Promise<void> {
  const { models, home, precedents } = monitor;
  const isOpen = (id: string): boolean => marks.onPrecedent('judged', id) === undefined;
  for (const { id, project, request, taken, reaction, fix, words } of unsettled.filter((each) => isOpen(each.id)).slice(0, MAX_QUESTIONS)) {
    const wanted = (): boolean => !models.closed && models.use === 'on' && models.trusted('judge') && !isOff(home, project)
      && precedents.get(id) !== undefined && isOpen(id);
    const question = { purpose: 'taste', instructions: INSTRUCTIONS, data: { request, rejected: taken, reaction, words, instead: fix?.to }, answer: Answer };
    const answer = wanted() ? await models.ask('judge', question, wanted) : undefined;
    if (!answer || !wanted()) return;
    marks.markPrecedent('judged', id, answer.verdict);
    monitor.commit();
  }
}
