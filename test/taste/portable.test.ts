import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { remoteOf } from '../../src/taste/portable/places';
import { altered, AXIOS, contentOf, git, person } from './doubles';

/** A user with one rule, and their second machine with a clone. */
async function machines() {
  const [a, b] = [await person(), await person()];
  const app = a.repo();
  const id = await a.remember(app, 'Never use axios');
  return { a, b, app, id, clone: b.clone(app, 'checkout') };
}

test('moves rules, their history and precedents to a clone, and a second import writes nothing', async () => {
  const { a, b, app, id, clone } = await machines();
  await a.change(app, { op: 'edit', id: await a.remember(app, 'Never use moment'), text: 'Never use lodash' });
  await a.change(app, { op: 'pin', id });
  await a.remember(app, 'Never force push', 'global');
  a.react(app, 'construct:any-type', 'bad');
  const file = await a.export();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);

  const empty = b.journal();
  expect((await b.import(file, { folder: clone, apply: false })).text).toContain('Adds "Never use axios", which is enforced');
  expect(b.journal()).toBe(empty);
  await b.import(file, { folder: clone });
  const byId = (anchors: any[]) => anchors.sort((x, y) => x.id.localeCompare(y.id));
  expect(byId(await b.anchors(clone))).toEqual(byId(await a.anchors(app)));
  expect(b.monitor.precedents.of(clone)).toEqual(a.monitor.precedents.of(app).map((each) => ({ ...each, project: clone })));
  expect((await (await b.session(clone)).write(...AXIOS)).sendBack).toContain('Never use axios');
  expect(await b.statements(b.repo('other'))).toEqual(['Never force push']);

  for (const [who, which] of [[b, file], [a, file], [a, await b.export()]] as const) {
    const before = who.journal();
    expect([(await who.import(which)).changes, who.journal()]).toEqual([false, before]);
  }
});

test('a dismissed habit and an erased precedent stay so, and reactions add up without being counted twice', async () => {
  const { a, b, app, clone } = await machines();
  a.react(app, 'construct:any-type', 'bad', 8);
  a.react(app, 'construct:enum', 'good', 30);
  const old = await a.export();
  const { proposals: [habit], precedents: [precedent] } = await a.ask('taste', {}, app);
  await a.ask('settleTaste', { step: { op: 'dismiss', id: habit.id } }, app);
  await a.ask('settleTaste', { step: { op: 'erase', id: precedent.id } }, app);
  for (const [who, folder] of [[a, app], [a, app], [b, b.clone(app, 'app')]] as const) {
    const session = await who.session(folder);
    await session.fire('PostToolUse', { tool_name: 'AskUserQuestion', tool_input: {}, tool_response: { answers: { 'Which store?': 'Postgres' } } });
    await who.monitor.faculties.observed;
  }
  const c = await person();
  await c.import(await a.export());
  await c.import(old);
  await c.session(clone);
  expect([(await c.ask('taste', {}, clone)).proposals, c.monitor.precedents.get(precedent.id)]).toEqual([[], undefined]);
  for (const [to, from] of [[b, a], [a, b], [c, b], [b, c], [a, c], [b, a]]) await to.import(await from.export());
  const answered = async (who: typeof a, folder: string) => (await who.ask('report', {}, folder)).reactions.answered;
  expect([await answered(a, app), await answered(b, path.join(b.root, 'app')), await answered(c, clone)]).toEqual([3, 3, 3]);
});

test('an import stops writing when the monitor leaves', async () => {
  const { a, b, app } = await machines();
  a.react(app, 'construct:any-type', 'bad', 5000);
  const journal = b.monitor.home.at('journal', 'records.jsonl');
  const importing = b.import(await a.export());
  while (b.monitor.precedents.owners().length === 0) await new Promise(setImmediate);
  b.monitor.close();
  const left = fs.readFileSync(journal, 'utf8').length;
  await expect(importing).rejects.toThrow('stopped');
  expect(fs.readFileSync(journal, 'utf8').length).toBe(left);
});

describe('projects', () => {
  test('one that is first seen later gets its part then, also by way of a machine that never had it', async () => {
    const { a, b, app } = await machines();
    a.react(app, 'construct:any-type', 'bad');
    const between = await person();
    expect((await between.import(await a.export())).text).toContain('app is not known here yet');
    await b.import(await between.export());
    const [other, clone] = [b.repo('app'), b.clone(app, 'later')];
    expect((await (await b.session(other)).write(...AXIOS)).sendBack).toBeUndefined();
    expect((await (await b.session(clone)).write(...AXIOS)).sendBack).toContain('axios');
    expect([b.monitor.precedents.of(clone).length, b.monitor.precedents.all().length]).toEqual([3, 3]);
    expect((await b.import(await a.export())).changes).toBe(false);
  });

  test('are told apart by remote, which is written without credentials', async () => {
    const [a, b] = [await person(), await person()];
    const app = a.repo('app', 'https://dev:hunter2@git.example/Team/app.git');
    await a.remember(app, 'Never use axios');
    const file = await a.export();
    expect(fs.readFileSync(file, 'utf8')).not.toContain('hunter2');
    const [fork, same] = [b.clone(app, 'app', 'git@git.example:other/app.git'), b.clone(`file://${app}`, 'x', 'git@git.example:team/app')];
    await b.import(file, { folder: fork });
    await b.session(same);
    expect([await b.statements(fork), await b.statements(same)]).toEqual([[], ['Never use axios']]);
  });

  test('that grew from one template stay apart', async () => {
    const [a, b] = [await person(), await person()];
    const template = a.repo('template');
    const [shop, blog] = [a.clone(template, 'shop'), b.clone(template, 'blog')];
    for (const folder of [shop, blog]) git(folder, 'commit', '--allow-empty', '-m', folder);
    await a.remember(shop, 'Never use axios');
    await b.import(await a.export(), { folder: blog });
    await b.session(blog);
    expect(await b.statements(blog)).toEqual([]);
  });

  test('that are switched off are left out', async () => {
    const { a, app } = await machines();
    fs.writeFileSync(path.join(app, '.codedouble.off'), '');
    expect(fs.readFileSync(await a.export(), 'utf8')).not.toContain('axios');
  });

  test.each([
    ['git@host.example:a/b.git', 'host.example/a/b'], ['ssh://git@host.example:22/a/b/', 'host.example/a/b'], ['https://host.example/a/b?token=x', 'host.example/a/b'],
    ['/srv/git/b', undefined], ['file:///srv/b', undefined], ['C:\\git\\b', undefined], ['../b', undefined], ['ext::sh -c x', undefined],
  ])('the remote %s is %s', (url, remote) => expect(remoteOf(url)).toBe(remote));
});

describe('the newer word', () => {
  test('wins in both directions, and the preview names what ends', async () => {
    const { a, b, app, id, clone } = await machines();
    const old = await a.export();
    await b.import(old, { folder: clone });
    await b.change(clone, { op: 'edit', id, text: 'Never use lodash' });
    expect((await b.import(old)).changes).toBe(false);
    expect((await a.import(await b.export())).text).toContain('! Ends "Never use axios"');
    expect([await a.statements(app), await b.statements(clone)]).toEqual([['Never use lodash'], ['Never use lodash']]);
  });

  test('does not bring back what was forgotten, under any id, unless it was said again', async () => {
    const { a, b, app, id, clone } = await machines();
    await b.remember(clone, "Don't use axios");
    const old = await a.export();
    await a.change(app, { op: 'remove', id });
    await a.import(altered(old, ({ sections }) => (sections.distills[0].changedAt = Date.now())));
    await a.import(await b.export());
    expect(await a.statements(app)).toEqual([]);
    const c = await person();
    const third = c.clone(app, 'app');
    await c.remember(third, 'No axios');
    await a.import(await c.export());
    expect(await a.statements(app)).toEqual(['No axios']);
  });

  test('leaves purged words out of every store that hears of the purge', async () => {
    const { a, b, app, clone } = await machines();
    const id = await a.remember(app, 'Never mention Zanzibar');
    a.react(app, 'act:push', 'bad', 1, { taken: 'ignored "Never mention Zanzibar" again' });
    const old = await a.export();
    await b.import(old, { folder: clone });
    await (await a.session(app)).say(`Double: purge ${id}`);
    await a.import(old);
    const file = await a.export();
    expect((await b.import(file)).text).toContain('! Purges');
    await b.import(old);
    expect([a.journal(), b.journal(), fs.readFileSync(file, 'utf8')].join()).not.toContain('Zanzibar');
    expect(await b.statements(clone)).toEqual(['Never use axios']);
  });

  test('said on both machines is one rule, and two rules with one id are two', async () => {
    const { a, b, app, id, clone } = await machines();
    await b.remember(clone, "Don't use axios");
    const other = await b.remember(clone, 'Never use lodash');
    const file = altered(await b.export(), ({ sections }) => (sections.distills.find((each) => each.id === other).id = id));
    await a.import(file);
    expect([await a.statements(app), (await a.import(file)).changes]).toEqual([['Never use axios', 'Never use lodash'], false]);
  });

  test("of a store that never had the user's rule does not loosen it", async () => {
    const { a, b, app, clone } = await machines();
    await b.change(clone, { op: 'remove', id: await b.remember(clone, 'Never use axios') });
    await b.remember(clone, 'Always use axios, not got');
    expect((await a.import(await b.export())).text).toContain('as disputed');
    expect((await (await a.session(app)).write(...AXIOS)).sendBack).toContain('Never use axios');
  });
});

describe('a file', () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  test.each<[string, (text: string) => string | Buffer]>([
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['UTF-16LE', utf16],
    ['UTF-16BE', (text) => utf16(text).swap16()],
    ['a comment', (text) => `// mine\n${text}`],
    ['its sections in another order', (text) => JSON.stringify({ ...JSON.parse(text), sections: Object.fromEntries(Object.entries(JSON.parse(text).sections).reverse()) })],
  ])('with %s is the same', async (_, save) => {
    const [a, b] = [await person(), await person()];
    await a.remember(a.root, 'Never write "naïve" or 你好', 'global');
    const file = await a.export();
    fs.writeFileSync(file, save(fs.readFileSync(file, 'utf8')));
    await b.import(file);
    expect(await b.statements(b.root)).toEqual(['Never write "naïve" or 你好']);
  });

  test('that is unsound names the cause and changes nothing', async () => {
    const { a, b, app, clone } = await machines();
    a.react(app, 'act:push', 'bad');
    const file = await a.export();
    const text = fs.readFileSync(file, 'utf8');
    const saved = (content: string | Buffer) => () => (fs.writeFileSync(`${file}.saved`, content), `${file}.saved`);
    const withRule = (fields: object) => () => altered(file, ({ sections }) => Object.assign(sections.distills[0], fields));
    const cases: [string, () => string][] = [
      ...Array.from({ length: 40 }, (_, at): [string, () => string] => ['is cut short', saved(text.slice(0, 30 + Math.floor((at * (text.length - 33)) / 39)))]),
      ['is empty', saved('')], ['is not a double', saved('{"name": "app"}')], ['zero bytes', saved(Buffer.from(text, 'utf16le'))],
      ['is not UTF-8', saved(Buffer.from(text.replace('Never', 'Nevér'), 'latin1'))], ['line 5', saved(text.replace('"author":', '"author"'))],
      ['does not exist', () => `${file}.none`], ['is not a file', () => app],
      ['larger than 64 MB', () => (fs.truncateSync(saved(text)(), 65e6), `${file}.saved`)],
      ['version 2', () => altered(file, (double) => (double.version = 2))],
      ['record 3 of precedents: outcome', () => altered(file, ({ sections }) => (sections.precedents[2].outcome = 'fine'))],
      ['the same id', () => altered(file, ({ sections }) => sections.distills.push(sections.distills[0]))],
      ['not the id of a distill', withRule({ id: 'built-in' })], ['not the id of a distill', withRule({ id: 'r1234567' })],
      ['source.kind', withRule({ source: { kind: 'rules-file', at: 1 } })], ['does not list its project', withRule({ project: clone })],
      ['patterns are longer', withRule({ within: ['*a'.repeat(20_000)] })],
    ];
    const before = b.journal();
    for (const [cause, make] of cases) await expect(b.import(make(), { folder: clone })).rejects.toThrow(cause);
    expect(b.journal()).toBe(before);
  });

  test('sets no mode or model, says what it leaves out, and its patterns end', async () => {
    const { a, b, clone } = await machines();
    const file = altered(await a.export(), (double) => {
      Object.assign(double.sections, { models: [{ url: 'https://models.example' }] });
      double.mode = 'off';
      double.sections.distills[0].checks = [{ kind: 'protected', ops: ['create'], paths: [`${'*a'.repeat(60)}b`] }, { kind: 'symbol', symbol: '(a+)+$' }];
    });
    expect((await b.import(file, { folder: clone })).text).toContain('Leaves out "models"');
    expect(await b.ask('snapshot')).toMatchObject({ mode: 'enforce', models: undefined });
    const session = await b.session(clone);
    expect((await session.write(`${'a'.repeat(200)}.ts`, `${'a'.repeat(5000)}!`)).sendBack).toBeUndefined();
    expect((await session.write(`${'a'.repeat(200)}b`, '')).sendBack).toBeDefined();
  });

  test('holds no session, prompt or event', async () => {
    const { a, app } = await machines();
    await (await a.session(app)).say('Build the Quokka page');
    const file = await a.export();
    expect(JSON.stringify(contentOf(file))).not.toContain('Quokka');
  });
});
