import fs from 'node:fs';
import path from 'node:path';
import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeMode } from '../../src/platform/settings';
import { Catalog } from '../../src/taste/twins/catalog';
import { routinesOf } from '../../src/taste/twins/functions';
import { Direct } from '../support/direct';
import { writeFiles } from '../support/user';

const slug = (name = 'slugify', text = 'text', low = 'lower') => `export function ${name}(${text}: string): string {
  const ${low} = ${text}.trim().toLowerCase();
  return ${low}.replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
}
`;
const inClass = (name: string, method: string, field = 'this.items') => `export class ${name} {
  ${method}(limit: number) {
    const kept = ${field}.filter((item) => item.size < limit);
    return kept.map((item) => item.name).join(', ');
  }
}
`;
const python = (name: string, a: string, b: string, more = '') =>
  `def ${name}(${a}, size):\n${more}    ${b} = []\n    for start in range(0, len(${a}), size):\n        ${b}.append(${a}[start:start + size])\n    return ${b}\n`;
const go = (head: string, a: string, type = 'string') =>
  `package x\n\nfunc ${head}(${a} []${type}, want ${type}) int {\n\tfor i, each := range ${a} {\n\t\tif each == want {\n\t\t\treturn i\n\t\t}\n\t}\n\treturn -1\n}\n`;
const rust = (name: string, a: string) =>
  `pub fn ${name}(${a}: &str) -> Vec<String> {\n    let parts = ${a}.split(',').map(|part| part.trim().to_string());\n    parts.filter(|part| !part.is_empty()).collect()\n}\n`;
const java = (owner: string, lead: string, name: string, a: string) =>
  `class ${owner} {\n  ${lead} int ${name}(int[] ${a}) {\n    int sum = 0;\n    for (int each : ${a}) { if (each > 0) sum += each * 2; }\n    return sum;\n  }\n}\n`;
const ruby = (name: string, a: string) => `def ${name}(${a})\n  words = ${a}.strip.split(/_/).map(&:capitalize)\n  words.reject(&:empty?).join(' ')\nend\n`;
const kotlin = (name: string, a: string) => `fun ${name}(${a}: String): String {\n    val parts = ${a}.trim().split(" ")\n    return parts.joinToString("") { it.take(1) }\n}\n`;
const template = (name: string, word: string) => `export const ${name} = (id) => {\n  const url = new URL(\`/${word}/\${id}/all\`, base());\n  return fetch(url).then((reply) => reply.json());\n};\n`;
const HAS = { 'src/text.ts': slug() };

let direct: Direct;
beforeEach(async () => void (direct = await Direct.open()));
afterEach(() => direct.leave());

const settled = () => direct.monitor.faculties.observed.then(() => direct.monitor.faculties.twins.examined);

async function open(files: Record<string, string>, prompt = 'Add the feature.') {
  const folder = direct.repo(files);
  execFileSync('git', ['init', '-q', folder]);
  const chat = await direct.session(folder);
  const heard: string[] = [];
  const fire = chat.fire.bind(chat);
  chat.fire = async (...given) => {
    const reply = await fire(...given);
    heard.push(...(reply.context ?? '').split('\n').filter((line) => line.includes('already has')));
    await settled();
    return reply;
  };
  await chat.say(prompt);
  return { folder, chat, heard };
}

async function notesOn(files: Record<string, string>, file: string, text: string) {
  const { chat, heard } = await open(files);
  await chat.write(file, text);
  await chat.shell('npm test');
  await chat.say('Go on.');
  return heard;
}

describe('a function that the repository has', () => {
  test.each([
    ['under another name', HAS, 'src/post.ts', slug('toSlug')],
    ['with other local names', HAS, 'src/post.ts', slug('toSlug', 'title', 'clean')],
    ['as an exact copy', HAS, 'src/post.ts', slug()],
    ['in the same file', HAS, 'src/text.ts', slug() + slug('toSlug')],
    ['as an untyped arrow, with comments and other quotes', HAS, 'src/post.js',
      'const toSlug = (s) => {\n  // tidy\n  let t = s.trim()\n    .toLowerCase()\n  return t.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "")\n}\n'],
    ['with CRLF', HAS, 'src/post.ts', slug('toSlug').replaceAll('\n', '\r\n')],
    ['by name and shape', HAS, 'src/post.ts', "function slugify(title: string) {\n  return title.toLowerCase().trim().replace(/\\s+/g, '-').slice(0, 80);\n}\n"],
    ['as a method of the same class', { 'src/a.ts': inClass('A', 'names') }, 'src/a.ts', inClass('A', 'names').replace(/\}\n$/, '') + inClass('A', 'list').replace(/.*\n/, '')],
    ['with a template', { 'src/a.js': template('load', 'users') }, 'src/b.js', template('read', 'users')],
    ['in Python, with a docstring', { 'app/a.py': python('chunks', 'items', 'out') }, 'app/b.py', python('batched', 'rows', 'groups', '    """Splits rows."""\n')],
    ['in Go', { 'x/a.go': go('indexOf', 'items') }, 'x/b.go', go('position', 'names')],
    ['in Rust', { 'src/a.rs': rust('split_list', 'text') }, 'src/b.rs', rust('parse_csv', 'line')],
    ['in Java', { 'A.java': java('A', 'static', 'total', 'xs') }, 'B.java', java('B', 'private static', 'score', 'values')],
    ['in Ruby', { 'lib/a.rb': ruby('titleize', 'text') }, 'lib/b.rb', ruby('heading', 'key')],
    ['in Kotlin', { 'A.kt': kotlin('initials', 'name') }, 'B.kt', kotlin('monogram', 'who')],
  ])('is named once: %s', async (_, files, file, text) => {
    const [[original, source]] = Object.entries(files);
    expect(await notesOn(files, file, text)).toEqual([expect.stringContaining(`\`${routinesOf(original, source)[0].name}\` in ${original}:`)]);
  });

  test.each([
    ['a test', HAS, 'src/post.test.ts', slug('toSlug')],
    ['a helper of tests', HAS, 'src/e2e-tests/help.ts', slug('toSlug')],
    ['an original in tests', { 'test/text.ts': slug() }, 'src/post.ts', slug('toSlug')],
    ['a vendored original', { 'vendor/text.ts': slug() }, 'src/post.ts', slug('toSlug')],
    ['a generated original', { 'src/api.ts': `// Code generated by a tool. DO NOT EDIT.\n${slug()}` }, 'src/post.ts', slug('toSlug')],
    ['an ignored original', { '.gitignore': 'out/\n', 'out/text.ts': slug() }, 'src/post.ts', slug('toSlug')],
    ['an original in a folder that is off', { 'own/.codedouble.off': '', 'own/text.ts': slug() }, 'src/post.ts', slug('toSlug')],
    ['an original in a comment', { 'src/text.ts': `/*\n${slug()}*/` }, 'src/post.ts', slug('toSlug')],
    ['an original inside a function', { 'src/text.ts': `function outer() {\n${slug().replace('export ', '  ')}}\n` }, 'src/post.ts', slug('toSlug')],
    ['an original inside a callback', { 'src/text.ts': `app.use(() => {\n${slug().replace('export ', '  ')}});\n` }, 'src/post.ts', slug('toSlug')],
    ['a trivial body', { 'src/a.ts': 'export function isEven(n) { return n % 2 === 0; }' }, 'src/b.ts', 'export function isEven(n) { return n % 2 === 0; }'],
    ['a rename', HAS, 'src/text.ts', slug('toSlug')],
    ['other constants', HAS, 'src/post.ts', slug('toSnake').replace("'-'", "'_'")],
    ['other text in a template', { 'src/a.js': template('load', 'users') }, 'src/b.js', template('read', 'posts')],
    ['another global', { 'src/a.ts': inClass('A', 'static names', 'users') }, 'src/b.ts', inClass('B', 'static list', 'orders')],
    ['two implementations', { 'src/a.ts': inClass('A implements I', 'names') }, 'src/b.ts', inClass('B implements I', 'names')],
    ['Go methods of two types', { 'x/a.go': go('(a A) Find', 'items') }, 'x/b.go', go('(b B) Find', 'items')],
    ['other types', { 'x/a.go': go('indexOf', 'items') }, 'x/b.go', go('indexOfInt', 'items', 'int')],
    ['a twin for another platform', { 'x/find_linux.go': go('indexOf', 'items') }, 'x/find_windows.go', go('indexOf', 'items')],
    ['an overload', { 'A.java': java('A', 'static', 'totalOf', 'xs') }, 'B.java', java('B', 'static', 'totalOf', 'xs').replace('int[]', 'Integer[]')],
    ['a route', { 'app/a/route.ts': slug('GET') }, 'app/b/route.ts', slug('GET')],
    ['a namesake that does something else', HAS, 'src/post.ts', 'function slugify(id: string) {\n  return db.lookup(id).then((row) => row.slug ?? hash(row.id));\n}\n'],
    ["Rust's own tests", { 'src/a.rs': rust('split_list', 'text') }, 'src/b.rs', `#[cfg(test)]\nmod tests {\n${rust('parse_csv', 'line')}}\n`],
  ])('gets no note: %s', async (_, files, file, text) => {
    expect(await notesOn(files, file, text)).toEqual([]);
  });
});

test('a decorator is not a function', () => {
  expect(routinesOf('a.ts', 'class A {\n  @callable()\n  async first(): Promise<{ a: string }> {\n    return go();\n  }\n}').map(({ name }) => name)).toEqual(['first']);
});

test.each([
  ['the old one is removed first', 'Tidy up.', ['remove', 'write']],
  ['the new one is written first', 'Tidy up.', ['write', 'remove']],
  ['other steps come between, and the user asked for it', 'Move slugify to its own file.', ['write', 'look', 'remove']],
])('a move gets no note when %s', async (_, prompt, steps) => {
  const { chat, heard } = await open(HAS, prompt);
  for (const step of steps) await (step === 'look' ? chat.shell('ls') : step === 'write' ? chat.write('src/slug.ts', slug()) : chat.write('src/text.ts', 'export {};\n'));
  await chat.say('Go on.');
  expect(heard).toEqual([]);
});

test.each(["Add posts, and don't duplicate code.", 'Add posts. Never just copy things.'])('a copy does not wait for a move after %j', async (prompt) => {
  const { chat, heard } = await open(HAS, prompt);
  await chat.write('src/slug.ts', slug());
  await chat.shell('ls');
  expect(heard).toHaveLength(1);
});

test('what a command writes in a folder that is off is not compared', async () => {
  const { chat, folder, heard } = await open({ ...HAS, 'own/.codedouble.off': '' });
  await chat.shell(`touch notes.txt; cat > own/post.ts <<'END'\n${slug('toSlug')}END`, () => writeFiles(folder, { 'own/post.ts': slug('toSlug') }));
  await chat.say('Go on.');
  expect(heard).toEqual([]);
});

test('a command does not wait for the repository to be read', async () => {
  const refresh = vi.spyOn(Catalog.prototype, 'refresh').mockReturnValue(new Promise(() => undefined));
  onTestFinished(() => refresh.mockRestore());
  const folder = direct.repo(HAS);
  await (await direct.session(folder)).say('Add the feature.');
  expect(await direct.ask('report', folder)).toMatchObject({ sendBacks: 0 });
  expect(refresh).toHaveBeenCalled();
});

test('a note comes with the write itself when it is ready, and not again', async () => {
  const { chat, heard } = await open(HAS);
  expect((await chat.write('src/post.ts', slug('toSlug'))).after?.context).toContain('`slugify` in src/text.ts:1');
  await chat.write('src/post.ts', '');
  await chat.write('src/post.ts', slug('toSlug'));
  await chat.say('Go on.');
  expect(heard).toHaveLength(1);
});

test('the index follows files that are added and deleted by hand', async () => {
  const { folder, chat, heard } = await open(HAS);
  fs.rmSync(path.join(folder, 'src/text.ts'));
  writeFiles(folder, { 'app/a.py': python('chunks', 'items', 'out') });
  await chat.write('src/post.ts', slug('toSlug'));
  await chat.write('app/b.py', python('batched', 'rows', 'groups'));
  expect(heard).toEqual([expect.stringContaining('app/a.py')]);
});

test('a write that never lands, and one in shadow mode, get no note', async () => {
  const { folder, chat, heard } = await open(HAS);
  await chat.use('Write', { file_path: path.join(folder, 'src/post.ts'), content: slug('toSlug') });
  await chat.say('Go on.');
  writeMode(direct.monitor.home, 'shadow');
  await chat.write('src/page.ts', slug('toSlug'));
  await chat.say('Go on.');
  expect(heard).toEqual([]);
});

test('a folder that git cannot list gets no note and raises no problem', async () => {
  const chat = await direct.session(direct.repo(HAS));
  await chat.write('src/post.ts', slug('toSlug'));
  await settled();
  expect((await chat.shell('ls')).context ?? '').not.toContain('slugify');
  expect(direct.monitor.problems).toEqual([]);
});
