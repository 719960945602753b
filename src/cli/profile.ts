import { Argument, type Command } from 'commander';
import { evidenceOf, repeatsLine, standingLine, switchLine } from '../wording/profile';
import type { ProfileItem, ProfileReport, ProfileStep } from '../protocol';
import { here, print, request, show } from './output';

const ON_ITEM = {
  pin: 'tell agents of an item at any stage',
  unpin: 'let an item follow its evidence again',
  forget: 'stop an item, and never learn it again',
  purge: 'forget an item, and erase its words from every file',
};

const itemLines = (item: ProfileItem): string[] => [
  [item.id, item.stage.padEnd(11), item.statement, standingLine(item) && `[${standingLine(item)}]`].filter(Boolean).join('  '),
  ...evidenceOf(item).map(({ what, when }) => `    ${what}, ${when}`),
];

const take = async (step: ProfileStep): Promise<void> => print((await request('profileStep', { ...here(), step })).done);

export function addProfileCommands(program: Command): void {
  const profile = program.command('profile').description('show how you like to work, with the evidence').option('--json', 'print JSON');
  const list = async (): Promise<void> => {
    const view = await request('profile', here());
    show(view.items, profile.opts(), (items) => [...(items.length > 0 ? items.flatMap(itemLines) : ['The profile is empty.']), switchLine(view)]);
  };
  profile.action(list);
  profile.command('show').description('the same as with no command').action(list);
  profile.command('export').description('print the items as JSON').action(async () => show((await request('profile', here())).items, { json: true }, String));
  profile.command('apply').description('whether agents are told its established and pinned items').addArgument(new Argument('<switch>').choices(['on', 'off']))
    .action((value: string) => take({ op: 'apply', on: value === 'on' }));
  profile.command('remember <text...>').description('save an item in your own words').action((words: string[]) => take({ op: 'remember', text: words.join(' ') }));
  profile.command('correct <id> <text...>').description('give an item your own words')
    .action((id: string, words: string[]) => take({ op: 'correct', id, text: words.slice(words[0] === 'to' ? 1 : 0).join(' ') }));
  for (const op of ['pin', 'unpin', 'forget', 'purge'] as const) profile.command(`${op} <id>`).description(ON_ITEM[op]).action((id: string) => take({ op, id }));
  profile.command('pause').description('learn nothing and tell nothing, in every session').action(() => take({ op: 'pause' }));
  profile.command('resume').description('end a pause').action(() => take({ op: 'resume' }));
}

export const profileLines = (report: ProfileReport): string[] => (report.before.turns + report.after.turns > 0 ? [`Repeated corrections: ${repeatsLine(report)}`] : []);
