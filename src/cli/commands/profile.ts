import { Argument, type Command } from 'commander';
import { evidenceOf, standingLine, switchLine } from '../../wording/profile';
import type { ProfileItem, ProfileStep } from '../../protocol';
import { printJson, show, showDone } from '../output';
import { here, request } from '../request';

const ID = 'as `codedouble profile` lists it';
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

const take = async (step: ProfileStep): Promise<void> => showDone(await request('profileStep', { ...here(), step }));

async function list(): Promise<void> {
  const view = await request('profile', here());
  show(view.items, (items) => [...(items.length > 0 ? items.flatMap(itemLines) : ['The profile is empty.']), switchLine(view)]);
}

export function define(command: Command): void {
  command.description('show how you like to work, with the evidence').action(list);
  command.command('show').description('the same as with no command').action(list);
  command.command('export').description('print the items as JSON').action(async () => printJson((await request('profile', here())).items));
  command.command('apply').description('set whether agents are told its established and pinned items')
    .addArgument(new Argument('<switch>', 'it starts off').choices(['on', 'off']))
    .action((value: string) => take({ op: 'apply', on: value === 'on' }));
  command.command('remember').description('save an item in your own words').argument('<text...>', 'such as: keep answers short')
    .action((words: string[]) => take({ op: 'remember', text: words.join(' ') }));
  command.command('correct').description('give an item your own words').argument('<id>', ID).argument('<text...>', 'its new wording')
    .action((id: string, words: string[]) => take({ op: 'correct', id, text: words.slice(words[0] === 'to' ? 1 : 0).join(' ') }));
  for (const op of ['pin', 'unpin', 'forget', 'purge'] as const) {
    command.command(op).description(ON_ITEM[op]).argument('<id>', ID).action((id: string) => take({ op, id }));
  }
  command.command('pause').description('learn nothing and tell nothing, in every session').action(() => take({ op: 'pause' }));
  command.command('resume').description('end a pause').action(() => take({ op: 'resume' }));
}
