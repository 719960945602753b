import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { shellQuote } from '../platform/text';
import type { Answers, Request } from '../protocol';
import { here, request, show } from './output';

const SHOWN_EFFECTS = 20;

interface Options {
  edit?: string;
  from?: string;
  json?: boolean;
}

async function actionOf(words: readonly string[], { edit, from }: Options): Promise<Request<'explain'>['action']> {
  // One word is shell text. Several have been through a shell already.
  const command = words.length > 1 ? words.map((word) => (/^[\w=./-]+$/.test(word) ? word : shellQuote(word))).join(' ') : words[0]?.trim();
  if (command && !edit && !from) return { kind: 'shell', command };
  if (command || !edit) throw new Error('Give either a shell command in quotes, or --edit PATH.');
  if (!from && process.stdin.isTTY) throw new Error('Give the new content with --from FILE, or on standard input.');
  return { kind: 'write', path: edit, content: await text(from ? fs.createReadStream(from) : process.stdin) };
}

function lines({ denied, effects, sendBack, excused, inactive }: Answers['explain']): string[] {
  const section = (title: string, body: readonly string[]): string[] => (body.length > 0 ? ['', title, ...body.map((line) => line && `  ${line}`)] : []);
  const more = effects.length > SHOWN_EFFECTS ? [`and ${effects.length - SHOWN_EFFECTS} more`] : [];
  return [
    denied ? 'This would be sent back.' : `This would pass${inactive ? `: nothing is denied while ${inactive}` : ''}.`,
    ...section('Effects:', effects.length > 0 ? [...effects.slice(0, SHOWN_EFFECTS), ...more] : ['none']),
    ...section(denied ? 'The agent would read:' : 'Otherwise the agent would read:', sendBack?.split('\n') ?? []),
    ...section('Anchors that let it through:', excused),
  ];
}

export function addExplainCommand(program: Command): void {
  program.command('explain').description('say what would happen to a shell command or an edit, and why; nothing is run or recorded')
    .argument('[command...]', 'a shell command, best in quotes')
    .option('--edit <path>', 'the file that an edit would write')
    .option('--from <file>', 'its whole new content; by default, standard input')
    .option('--json', 'print JSON')
    .allowUnknownOption()
    .action(async (words: string[], options: Options) => {
      show(await request('explain', { ...here(), action: await actionOf(words, options) }), options, lines);
    });
}
