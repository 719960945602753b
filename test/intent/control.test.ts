import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { begin } from './story';

const AXIOS = "import axios from 'axios';\n";

describe('chat commands', () => {
  it('remember, show, correct, pin and forget, each answered to the user at once', async () => {
    const { chat, anchors } = await begin();
    expect((await chat.say('Double: remember never use axios')).notice).toMatch(/Remembered "never use axios" \(\w+, this project, enforced\)/);
    const [{ id }] = await anchors();
    expect((await chat.say('DoubleMe: show')).notice).toContain(`${id}  enforced, project: never use axios`);
    expect((await chat.say('Double: export')).notice).toContain('\n- never use axios');

    await chat.say(`Double: correct ${id} to never use lodash`);
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toBeUndefined();
    expect((await chat.shell('npm i lodash')).sendBack).toContain('never use lodash');
    await chat.say('Double: pin lodash');
    expect(await anchors()).toMatchObject([{ quote: 'never use lodash', pinned: true, history: ['never use axios'] }]);

    expect((await chat.say('Double: forget lodash')).notice).toContain('Forgot');
    expect(await anchors()).toEqual([]);
  });

  it.each([
    ['Double: forget a00000', 'There is no anchor a00000 here.'],
    ['Double: correct it', 'Double: correct ID to NEW TEXT'],
    ['Double: remember', 'The text is empty.'],
    ['Double: dance', 'The commands are'],
  ])('%j is answered with its fault', async (prompt, answer) => {
    const { chat, anchors } = await begin();
    expect((await chat.say(prompt)).notice).toContain(answer);
    expect(await anchors()).toEqual([]);
  });

  it('pause stops learning and sending back, until resume', async () => {
    const { chat } = await begin();
    await chat.say('no axios');
    await chat.say('Double: pause');
    expect((await chat.say('no lodash')).stdout).toBe('');
    expect((await chat.shell('npm i axios')).sendBack).toBeUndefined();
    await chat.say('Double: resume');
    expect((await chat.shell('npm i axios')).sendBack).toContain('no axios');
    expect((await chat.shell('npm i lodash')).sendBack).toBeUndefined();
  });

  it('purge leaves the words in no file, and the other anchors of that sentence in force', async () => {
    const { direct, chat } = await begin();
    await chat.say("add a client, don't touch the secret_plans/ folder, and no axios");
    await chat.write('src/c.ts', AXIOS);
    await direct.monitor.save();
    await chat.say('Double: purge secret_plans');
    const { folder } = direct.monitor.home;
    const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name)).filter((file) => fs.statSync(file).isFile());
    expect(files.length).toBeGreaterThan(2);
    expect(files.filter((file) => fs.readFileSync(file, 'latin1').includes('secret_plans'))).toEqual([]);
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toContain('no axios');
  });
});

describe('edits by hand', () => {
  it('promote and demote move an anchor between scopes, and undo takes each back', async () => {
    const { direct, folder, chat, anchors } = await begin();
    await chat.say('no axios');
    const [{ id }] = await anchors();
    const after = async (change) => (await direct.ask('change', folder, { change }), (await anchors()).map(({ scope }) => scope));
    expect(await after({ op: 'promote', id })).toEqual(['project']);
    expect(await after({ op: 'promote', id })).toEqual(['global']);
    await expect(after({ op: 'promote', id })).rejects.toThrow('already for all projects');
    expect(await after({ op: 'demote', id })).toEqual(['project']);
    expect(await after({ op: 'undo' })).toEqual(['global']);
  });

  it('undo takes back what a prompt lifted', async () => {
    const { direct, folder, chat } = await begin();
    await chat.say('no axios');
    await chat.say('axios is fine');
    await direct.ask('change', folder, { change: { op: 'undo' } });
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toContain('no axios');
  });

  it('what was forgotten is not inferred again', async () => {
    const { direct, folder, chat, anchors } = await begin();
    await chat.say('no axios');
    await direct.ask('change', folder, { change: { op: 'remove', id: (await anchors())[0].id } });
    await (await direct.session(folder)).say('no axios');
    expect((await direct.session(folder)).opening.context).toBeUndefined();
  });
});
