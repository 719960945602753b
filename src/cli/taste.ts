import type { Command } from 'commander';
import { evidenceLine, resultLine } from '../wording/taste';
import { count, oneLine } from '../platform/text';
import type { Flag, HabitView, PrecedentView, TasteStep } from '../protocol';
import { here, print, request, show } from './output';

type Options = { json?: boolean };

const precedentLine = (each: PrecedentView): string => `${each.id}  ${oneLine(each.taken)}  [${resultLine(each)}]`;
const flagLine = ({ id, what, cost, assumed }: Flag): string => `${id}  ${what}: ${cost}  [${assumed}]`;
const habitLines = (habit: HabitView): string[] =>
  [`${habit.id}  ${habit.statement}  [${evidenceLine(habit)}, ${habit.scope}]`, ...habit.evidence.map((each) => `    ${precedentLine(each)}`)];

function addStep(parent: Command, op: TasteStep['op'], description: string): void {
  parent.command(`${op} <id>`).description(description)
    .action(async (id: string) => print((await request('settleTaste', { ...here(), step: { op, id } })).done));
}

export function addTasteCommands(program: Command): void {
  program.command('reflect').description('work out the precedents again from the event log').option('--json', 'print JSON')
    .action(async (options: Options) => show(await request('reflect', here()), options, ({ sessions, precedents, changed }) =>
      `Reflected on ${count(sessions, 'session')}: ${count(precedents, 'precedent')}, ${changed} new or changed.`));

  const habits = program.command('habits').description('list the proposed habits, and what is flagged for review').option('--json', 'print JSON')
    .action(async (options: Options) => {
      const { proposals, flagged } = await request('taste', here());
      show({ proposals, flagged }, options, () => [
        ...(proposals.length > 0 ? proposals.flatMap(habitLines) : ['No habit is proposed here.']),
        ...(flagged.length > 0 ? ['', 'For review:', ...flagged.map(flagLine)] : []),
      ]);
    });
  addStep(habits, 'confirm', 'make a proposed habit an anchor');
  addStep(habits, 'dismiss', 'never propose a habit again');
  addStep(habits, 'clear', 'take a decision off the list for review');

  const precedents = program.command('precedents').description("list this project's precedents, and the borrowed ones").option('--json', 'print JSON')
    .action(async (options: Options) => show((await request('taste', { ...here(), all: true })).precedents, options, (all) =>
      (all.length > 0 ? all.map(precedentLine) : 'No precedents here yet.')));
  addStep(precedents, 'erase', 'erase a precedent for good');
}
