import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Claude } from './support/claude';
import { userWithEditor } from './support/editor';
import { Model } from './support/model';
import { describeWith } from './support/programs';

const WITH_AXIOS = "import axios from 'axios';\n\nexport const weather = (city) =>\n  axios.get(`/weather/${city}`);\n";
const WITH_FETCH = 'export const weather = (city) => fetch(`/weather/${city}`);\n';

describeWith(['claude', 'codeServer', 'chromium'], 'Claude Code and the editor together', () => {
  it('send back a change that breaks a rule given twenty turns and a compaction ago', async () => {
    const { user, editor } = await userWithEditor({ 'package.json': '{}\n', 'db/schema.sql': 'create table cities (name text);\n' });
    const window = await (await editor.open({ folder: user.project })).showPanel();
    await window.panel.getByRole('button', { name: 'Connect Claude Code' }).click();
    await window.statusSays('waiting');

    const model = new Model();
    await model.start();
    onTestFinished(() => model.stop());
    const claude = new Claude(model, user.project, user.env);
    onTestFinished(() => claude.stop());
    const write = (file: string, content: string) => ({ tool: 'Write', input: { file_path: path.join(user.project, file), content } });

    await claude.turn("Add a weather client, don't use axios, and leave db/ alone.", 'I will start with the cities.');
    for (let turn = 1; turn <= 20; turn++) {
      await claude.turn(`Good, go on with city ${turn}.`, write(`src/cities/${turn}.js`, `export const id = ${turn};\n`), 'Added.');
    }
    expect(fs.readdirSync(path.join(user.project, 'src/cities'))).toHaveLength(20);

    // The summary forgets both rules, as real ones do.
    const compaction = await claude.turn('/compact', '<summary>Twenty cities were added.</summary>');
    expect(compaction.map(({ subtype }) => subtype)).toContain('compact_boundary');

    await claude.turn('Good, carry on.', write('src/weather.js', WITH_AXIOS), 'That was sent back.');
    const [afterCompaction, afterWrite] = model.heard;
    expect(afterCompaction.words).toContain('Twenty cities were added.');
    expect(afterCompaction.words).not.toContain('I will start with the cities.');
    expect(afterCompaction.words).toContain("don't use axios");
    expect(afterCompaction.words).toContain('leave db/ alone');
    expect(fs.existsSync(path.join(user.project, 'src/weather.js'))).toBe(false);
    expect(afterWrite.toolResults).toContain("don't use axios");
    const [{ redo }] = (await user.snapshot()).sendBacks;
    expect(redo).toMatch(/axios/);
    expect(afterWrite.toolResults).toContain(redo);

    const attempt = window.sendBack('Sent back: Write src/weather.js');
    await attempt.locator('blockquote', { hasText: "don't use axios" }).waitFor();
    expect(await attempt.locator('.added').first().textContent()).toBe("+import axios from 'axios';");
    await window.section('Goal').getByText('weather client').waitFor();
    await window.anchor(/^leave db\/ alone/i).getByText('Enforced').waitFor();
    await window.screenshot('story-light');
    await window.switchToDarkTheme();
    await window.screenshot('story-dark');

    await claude.turn('Good, carry on.', write('src/weather.js', WITH_FETCH), 'Redone with fetch.');
    expect(fs.readFileSync(path.join(user.project, 'src/weather.js'), 'utf8')).toBe(WITH_FETCH);
    expect(await window.panel.getByRole('article', { includeHidden: true }).count()).toBe(1);
    expect(await window.toasts.count()).toBe(0);
    expect(window.policyErrors).toEqual([]);
  });
});
