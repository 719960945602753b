import type { Command } from 'commander';
import type { Flag, HabitView } from '../../protocol';
import { evidenceLine } from '../../wording/taste';
import { show } from '../output';
import { here, request } from '../request';
import { addStep, precedentLine } from './precedents';

const flagLine = ({ id, what, cost, assumed }: Flag): string => `${id}  ${what}: ${cost}  [${assumed}]`;
const habitLines = (habit: HabitView): string[] =>
  [`${habit.id}  ${habit.statement}  [${evidenceLine(habit)}, ${habit.scope}]`, ...habit.evidence.map((each) => `    ${precedentLine(each)}`)];

export function define(command: Command): void {
  command.description('list the habits that your reactions suggest, and the decisions flagged for review').action(async () => {
    const { proposals, flagged } = await request('taste', here());
    show({ proposals, flagged }, () => [
      ...(proposals.length > 0 ? proposals.flatMap(habitLines) : ['No habit is proposed here.']),
      ...(flagged.length > 0 ? ['', 'For review:', ...flagged.map(flagLine)] : []),
    ]);
  });
  addStep(command, 'confirm', 'make a proposed habit an anchor');
  addStep(command, 'dismiss', 'never propose a habit again');
  addStep(command, 'clear', 'take a decision off the list for review');
}
