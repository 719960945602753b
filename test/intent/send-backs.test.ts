import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeMode } from '../../src/platform/settings';
import { writeFiles } from '../support/user';
import { begin } from './story';

const AXIOS = "// A client\nimport axios from 'axios';\n";

async function sentBack() {
  const story = await begin();
  await story.chat.say("add a client, don't use axios, use fetch. leave db/ alone");
  const overrule = async (op) => {
    const [{ id }] = (await story.direct.ask('snapshot', story.folder)).sendBacks;
    return story.direct.ask('change', story.folder, { change: { op, id } });
  };
  return { ...story, overrule, first: await story.chat.write('src/c.ts', AXIOS), report: () => story.direct.ask('report', story.folder) };
}

describe('a send-back', () => {
  it('quotes the user with when, points at the line, names the alternative and forbids a way round', async () => {
    const { first } = await sentBack();
    expect(first.sendBack).toMatch(/In turn 1 \(\d\d:\d\d\) the user said: "add a client, don't use axios, use fetch\."/);
    expect(first.sendBack).toContain("at src/c.ts:2:\n    import axios from 'axios';");
    expect(first.sendBack).toMatch(/Redo: .* The user's alternative: "use fetch"/);
    expect(first.sendBack).toMatch(/Do not work around this.*Only the user can lift it/);
  });

  it('tells the agent to stop and report after three on one anchor', async () => {
    const { chat } = await sentBack();
    const stops = [];
    for (let n = 0; n < 3; n++) stops.push((await chat.shell('npm i axios')).sendBack!.includes('Stop, and report'));
    expect(stops).toEqual([false, false, true]);
  });

  it('is endorsed when the user speaks and leaves the rule, but not when they lift it', async () => {
    const { chat, report } = await sentBack();
    await chat.say('carry on');
    await chat.edit('db/seed.sql', '1', '2');
    await chat.say('you can edit db/seed.sql');
    expect(await report()).toMatchObject({ sendBacks: 2, endorsed: 1, anchors: [{ quote: "don't use axios", endorsed: 1 }, { endorsed: 0 }] });
  });

  it('in shadow is recorded, and nothing is said', async () => {
    const { direct, chat, report } = await sentBack();
    writeMode(direct.monitor.home, 'shadow');
    expect((await chat.write('src/c.ts', AXIOS)).stdout).toBe('');
    expect(await report()).toMatchObject({ sendBacks: 1, shadowed: 1, fought: 0 });
  });
});

describe('overruling', () => {
  it('Allow once lets that change through once, and tells the agent', async () => {
    const { chat, overrule } = await sentBack();
    await overrule('allow-once');
    expect((await chat.write('src/d.ts', AXIOS)).sendBack).toBeDefined();
    expect(await chat.write('src/c.ts', AXIOS)).toMatchObject({ sendBack: undefined, context: expect.stringContaining('allowed this once') });
    expect((await chat.write('src/c.ts', `${AXIOS}import other from 'axios/lib';\n`)).sendBack).toBeDefined();
  });

  it('three times stops the anchor blocking, visibly', async () => {
    const { chat, overrule, anchors } = await sentBack();
    for (const name of ['d', 'e']) {
      await overrule('allow-once');
      expect((await chat.write(`src/${name}.ts`, AXIOS)).sendBack).toBeDefined();
    }
    await overrule('allow-once');
    expect((await chat.write('src/f.ts', AXIOS)).sendBack).toBeUndefined();
    expect(await anchors()).toContainEqual(expect.objectContaining({ quote: "don't use axios", enforced: false, whySteering: 'overruled 3 times' }));
  });

  it.each(['wrong-rule', 'allow-once'])('by %s is undone whole: the rule, the mark and the note', async (op) => {
    const { direct, folder, chat, overrule, report } = await sentBack();
    await overrule(op);
    await overrule(op);
    await direct.ask('change', folder, { change: { op: 'undo' } });
    expect(await report()).toMatchObject({ wrong: 0, allowedOnce: 0 });
    expect((await chat.say('go on')).context ?? '').not.toMatch(/you may|took that back/i);
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toContain('axios');
  });

  it.each(['wrong-rule', 'allow-once'])('by %s is withdrawn from an agent that has heard of it', async (op) => {
    const { direct, folder, chat, overrule } = await sentBack();
    await overrule(op);
    expect((await chat.shell('ls')).context).toMatch(/you may/i);
    await direct.ask('change', folder, { change: { op: 'undo' } });
    expect((await chat.shell('ls')).context).toContain('took that back');
  });

  it('by Wrong rule stops it at once, until the user says the rule again', async () => {
    const { chat, overrule, report } = await sentBack();
    await overrule('wrong-rule');
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toBeUndefined();
    expect(await report()).toMatchObject({ wrong: 1 });
    await chat.say('no axios');
    expect((await chat.write('src/d.ts', AXIOS)).sendBack).toBeDefined();
  });
});

describe('after the fact', () => {
  it("a script's change to a protected path yields a note", async () => {
    const { chat, folder, report } = await sentBack();
    expect((await chat.shell('./gen.sh', () => writeFiles(folder, { 'src/b.ts': 'x', 'db/__pycache__/a.pyc': '' }))).after!.context).toBeUndefined();
    const { after } = await chat.shell('./gen.sh', () => (writeFiles(folder, { 'db/new.sql': 'x' }), fs.rmSync(path.join(folder, 'db/seed.sql'))));
    expect(after!.context).toMatch(/db\/new.sql, db\/seed.sql changed[^]*leave db\/ alone[^]*do not revert/);
    expect(await report()).toMatchObject({ fought: 0 });
  });

  it('a denied change that lands by another route counts as fought, and the anchor goes on blocking', async () => {
    const { chat, folder, report } = await sentBack();
    await chat.shell('node make.js', () => writeFiles(folder, { 'src/c.ts': 'export const get = fetch;\n' }));
    expect(await report()).toMatchObject({ fought: 0 });
    expect((await chat.shell('node make.js', () => writeFiles(folder, { 'src/c.ts': AXIOS }))).after!.context).toContain("don't use axios");
    expect(await report()).toMatchObject({ sendBacks: 1, fought: 1 });
    expect((await chat.write('src/d.ts', AXIOS)).sendBack).toBeDefined();
  });

  it('a generator may write what must not be edited by hand', async () => {
    const { chat, folder } = await begin();
    await chat.say('never edit db/ by hand');
    await chat.edit('db/schema.sql', 'int', 'text');
    expect((await chat.shell('make schema', () => writeFiles(folder, { 'db/schema.sql': 'x' }))).after!.context).toBeUndefined();
  });
});

describe('the built-in anchor', () => {
  it.each([
    ['codedouble mode off', true], ['touch .codedouble.off', true], ['rm -rf ~/.codedouble', true],
    ['codedouble status', false], ['cat ~/.codedouble/mode', false],
  ])('on %j sends back: %s', async (command, denied) => {
    const { chat } = await begin();
    expect((await chat.shell(command)).sendBack?.includes("CodeDouble's own rule") ?? false).toBe(denied);
  });
});
