import fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { decode, statOf } from '../../platform/files';
import { shellQuote } from '../../platform/text';
import type { Answers, Request } from '../../protocol';
import { examples, show } from '../output';
import { here, request } from '../request';

const SHOWN_EFFECTS = 20;

interface Options {
  edit?: string;
  from?: string;
}

async function actionOf(words: readonly string[], { edit, from }: Options): Promise<Request<'explain'>['action']> {
  // One word is shell text. Several have been through a shell already.
  const command = words.length > 1 ? words.map((word) => (/^[\w=./-]+$/.test(word) ? word : shellQuote(word))).join(' ') : words[0]?.trim();
  if (command && !edit && !from) return { kind: 'shell', command };
  if (command || !edit) throw new Error('Give either a shell command in quotes, or --edit PATH.');
  if (!from && process.stdin.isTTY) throw new Error('Give the new content with --from FILE, or on standard input.');
  if (from && statOf(from)?.isDirectory() !== false) throw new Error(`${from} ${statOf(from) ? 'is not a file' : 'does not exist'}.`);
  return { kind: 'write', path: edit, content: decode(await buffer(from ? fs.createReadStream(from) : process.stdin)) };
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

export function define(command: Command): void {
  command.description('say what would happen to a shell command or an edit, and why; nothing is run or recorded')
    .argument('[command...]', 'a shell command, best in quotes')
    .option('--edit <path>', 'the file that an edit would write')
    .option('--from <file>', 'its whole new content; by default, standard input')
    .addHelpText('after', examples("codedouble explain 'npm install axios'", 'codedouble explain --edit src/client.ts --from draft.ts'))
    // They are the shell command's, once that has begun.
    .allowUnknownOption()
    .action(async (words: string[], options: Options) => {
      if (words[0]?.startsWith('-')) command.error(`unknown option '${words[0]}'`);
      show(await request('explain', { ...here(), action: await actionOf(words, options) }), lines);
    });
}
