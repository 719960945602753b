import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { Direct } from '../support/direct';

const opened: Direct[] = [];
afterEach(() => opened.splice(0).forEach((direct) => direct.leave()));

export const FILES = {
  'package.json': '{ "dependencies": { "react": "18.2.0" } }\n',
  'src/a.ts': 'export const a = 1;\n',
  'src/b.ts': 'export const b = 2;\n',
  'src/a.test.ts': "it('adds', () => { expect(1).toBe(1); });\n",
  'db/schema.sql': 'create table t (id int);\n',
  'db/seed.sql': 'insert into t values (1);\n',
  'README.md': '# App\n',
};

export async function begin(files: Record<string, string> = FILES) {
  const direct = await Direct.open();
  opened.push(direct);
  const folder = direct.repo(files);
  const anchors = async (where = folder) => (await direct.ask('snapshot', where)).anchors;
  return { direct, folder, anchors, chat: await direct.session(folder) };
}

const ACTIONS = {
  axios: (chat) => chat.write('src/http.ts', "import axios from 'axios';\n").finally(() => fs.rmSync(path.join(chat.cwd, 'src/http.ts'), { force: true })),
  any: (chat, file = 'src/a.ts') => chat.edit(file, '1', '1 as any'),
  edit: (chat, file) => chat.use('Edit', { file_path: path.join(chat.cwd, file), old_string: '\n', new_string: ' \n' }),
  create: (chat, file) => chat.use('Write', { file_path: path.join(chat.cwd, file), content: 'x\n' }),
  $: (chat, ...words) => chat.shell(words.join(' ')),
};

const ROLES = { goal: (role) => role === 'goal', todo: (role) => role === 'todo', rule: (role) => role !== 'goal' && role !== 'todo', none: () => true };

/**
 * Plays a conversation, a step to a line: `> user`, `< agent`, `compact`, `new`,
 * an action with its verdict, such as `deny $ git push` and `pass edit src/a.ts`,
 * or words that an anchor has: `goal`, `todo` and `rule`, or that `none` has.
 */
export async function play(script: string) {
  const { direct, folder, anchors, chat: first } = await begin();
  let chat = first;
  for (const line of script.trim().split('\n').map((each) => each.trim())) {
    const [step = '', action = '', ...rest] = line.split(' ');
    if (step === '>') await chat.say(line.slice(2).replaceAll('\\n', '\n'));
    else if (step === '<') await chat.answer(line.slice(2).replaceAll('\\n', '\n'));
    else if (step === 'compact') await chat.compact();
    else if (step === 'new') chat = await direct.session(folder);
    else if (Object.hasOwn(ROLES, step)) {
      const holding = (await anchors()).filter(({ role, statement }) => ROLES[step](role) && statement.includes(line.slice(5)));
      expect(holding.length > 0, line).toBe(step !== 'none');
    } else expect((await ACTIONS[action](chat, ...rest)).sendBack ? 'deny' : 'pass', line).toBe(step);
  }
}

/** Rows are conversations, with " / " between their steps. */
export const each = (rows: Record<string, string>) => it.each(Object.entries(rows))('%s', (_, script) => play(script.replaceAll(' / ', '\n')));
