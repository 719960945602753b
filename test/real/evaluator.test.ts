// The judge is scripted, and acts on what the browser really shows it. These test the wiring, not judgement.
import { exec } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { Home } from '../../src/platform/home';
import { clicksButtons, passesOn, scriptedJudge, type Scripts } from '../review/evaluator-judge';
import { site } from '../review/evaluator-site';
import { writeFiles } from '../support/user';
import { Claude } from './support/claude';
import { Developer } from './support/developer';
import { userWithEditor } from './support/editor';
import { Model } from './support/model';
import { describeWith, packageInto } from './support/programs';

const counter = (id: string) => `<!doctype html><title>Counter</title><body style="font: 48px sans-serif; padding: 80px; background: #eef4ff">
<h1>Counter</h1><p>Count: <span id="count">0</span></p><button id="add" style="font: inherit">Add one</button>
<script>document.getElementById('${id}').onclick = () => count.textContent++;</script>`;
const [DEAD, MENDED] = [counter('plus'), counter('add')];
const FILES = { 'index.html': DEAD, 'spec.md': '- Pressing "Add one" raises the count.' };

/** It fails a click by the line that tells of its effect. */
const grade = (data: any) => passesOn('Count: 1')(
  { ...data, observations: data.observations.map((each: any) => ({ ...each, saw: /^Nothing changed.*/m.exec(each.saw)?.[0] ?? each.saw })) });

async function setUp(user: Developer, scripts: Partial<Scripts> = {}) {
  const judge = await scriptedJudge({ act: clicksButtons, grade, ...scripts });
  onTestFinished(judge.close);
  updateModels(new Home(user.folder), { judge: judge.model() });
  const served = await site((request, response) => {
    const location = new URL(request.url!, served.url).searchParams.get('to');
    if (location) response.writeHead(302, { location }).end();
    else response.writeHead(200, { 'content-type': 'text/html' }).end(fs.readFileSync(path.join(user.project, 'index.html')));
  });
  // The servers are in this process, which must not block.
  const shell = (line: string) => new Promise<{ status: number; text: string }>((resolve) =>
    exec(line, { cwd: user.project, env: user.env }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, text: stdout + stderr })));
  return { judge, served, shell, evaluate: (words: string) => shell(`${user.folder}/bin/codedouble evaluate ${words}`) };
}

function connected() {
  const user = new Developer(FILES);
  user.run('connect', 'claude');
  user.run('stop');
  return user;
}

describeWith(['chromium'], 'the evaluator, from the installed runtime', () => {
  it('fails a page with a dead button, and passes the mended one', async () => {
    const user = connected();
    const { served, evaluate, judge } = await setUp(user);
    const dead = await evaluate(`http://localhost:${served.port} --spec spec.md`);
    expect(dead).toMatchObject({ status: 1, text: expect.stringMatching(/does not pass.*FAIL: Pressing.*click button "Add one".*Nothing changed/s) });
    expect(judge.gradings()[0].data.observations[0].saw).toContain('Uncaught error: Cannot set properties of null');
    const [, screenshot] = /Screenshot: (.+)/.exec(dead.text)!;
    expect(fs.readFileSync(screenshot).subarray(0, 3)).toEqual(Buffer.from([0xff, 0xd8, 0xff]));

    writeFiles(user.project, { 'index.html': MENDED });
    expect(await evaluate('')).toMatchObject({ status: 0, text: expect.stringMatching(/90 of 100, passes.*PASS: Pressing.*Count: 1/s) });
    await evaluate('--erase');
    expect(fs.readdirSync(path.join(user.folder, 'screenshots'))).toEqual([]);
  });

  it('runs a loop through the hooks to its end', async () => {
    const user = connected();
    const { served, evaluate, shell } = await setUp(user);
    const agent = user.chat();
    await agent.say('Build a counter page with a button that adds one.');
    expect((await agent.shell(`codedouble evaluate ${served.url}`)).sendBack).toContain('only the user starts');
    expect((await evaluate(`${served.url} --loop`)).status).toBe(0);
    const round = async (continued: boolean) => {
      const { context } = await agent.fire('Stop', { last_assistant_message: 'Here it is.', stop_hook_active: continued });
      const [, command] = /`(.+ --wait)`/.exec(context!)!;
      expect((await agent.shell(command)).sendBack).toBeUndefined();
      return (await shell(command)).text;
    };
    expect(await round(false)).toMatch(/Round 1 .*FAIL: .*counter page.*Nothing changed/s);
    await agent.write('index.html', MENDED);
    expect(await round(true)).toContain('the score reached 80');
    expect((await agent.fire('Stop', { last_assistant_message: 'It is mended.', stop_hook_active: true })).stdout).toBe('');
  });

  it('keeps the browser to its origin, in a fresh profile, and redacts the page', async () => {
    const user = connected();
    const other = await site((_, response) => response.end('Elsewhere'));
    const udp = dgram.createSocket('udp4');
    await once(udp.bind(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void udp.close());
    const datagrams: Buffer[] = [];
    udp.on('message', (message) => datagrams.push(message));
    const away = other.url;
    const { served, evaluate, judge } = await setUp(user, {
      act: (data) => [
        clicksButtons(data),
        [away, `/?to=${away}`, `file://${user.project}/spec.md`].map((each) => ({ do: 'navigate', path: each })),
      ][[1, 7].indexOf(data.observations.length)] ?? [],
    });
    const sockets: string[] = [];
    served.server.on('upgrade', (request, socket) => (sockets.push(request.url!), socket.destroy()));
    writeFiles(user.project, { 'index.html': `<!doctype html><link rel="preconnect" href="${away}"><link rel="prefetch" href="${away}">
      <p id="visits"></p><p>ghp_${'a1B2c3D4e5F6'.repeat(3)}</p><img src="${away}a.png"><img src="/?to=${away}"><iframe src="${away}"></iframe>
      <script src="http://localhost:${other.port}/a.js"></script>
      <button onclick="window.open('${away}')">Popup</button> <button onclick="location = '${away}'">Leave</button>
      <form action="${away}" method="post"><button>Post</button></form>
      <button onclick="far.click()">Far</button> <a id="far" href="/?to=${away}" download></a>
      <button onclick="near.click()">Near</button> <a id="near" href="/a" download="near.html"></a>
      <button onclick="alert('Still here')">Stay</button>
      <script>
        visits.textContent = 'Visits: ' + (localStorage.visits = +(localStorage.visits ?? 0) + 1);
        fetch('${away}'); navigator.sendBeacon('${away}'); new EventSource('${away}');
        new WebSocket('${away.replace('http', 'ws')}'); new WebSocket('/own');
        new Worker(URL.createObjectURL(new Blob(["fetch('${away}')"])));
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
        peer.createDataChannel('a'); peer.setLocalDescription();
      </script>` });
    await evaluate(`${served.url} --spec spec.md`);
    const seen = judge.gradings()[0].data.observations.map(({ saw }: any) => saw);
    const [blocked, refused] = [`outside the origin: ${away.slice(0, -1)}`, 'Not done: that lies outside'];
    expect(seen).toEqual([blocked, 'Popup', blocked, blocked, 'Far', 'not saved: near.html', 'Still here', refused, blocked, refused].map((each) => expect.stringContaining(each)));
    expect([other.connections, datagrams]).toEqual([0, []]);
    expect(sockets).toContain('/own');
    expect(seen.join()).not.toContain('ghp_');
    expect(user.json('evaluate --show', user.project).rounds[0].screenshots).toEqual([]);

    judge.scripts.act = () => [];
    await evaluate('');
    expect(judge.gradings().at(-1)!.data.observations[0].saw).toContain('"Visits: 1"');
  });
});

describeWith(['claude', 'chromium'], 'the evaluator and Claude Code', () => {
  it('is held, waits for its feedback, mends the page and finishes', async () => {
    const user = connected();
    const { served } = await setUp(user);
    const command = `${user.folder}/bin/codedouble evaluate --wait`;
    const settings = path.join(user.home, '.claude/settings.json');
    fs.writeFileSync(settings, JSON.stringify({ ...JSON.parse(fs.readFileSync(settings, 'utf8')), permissions: { allow: [`Bash(${command})`] } }));
    const model = new Model();
    await model.start();
    onTestFinished(() => model.stop());
    const claude = new Claude(model, user.project, user.env);
    onTestFinished(() => claude.stop());
    const [wait, file_path] = [{ tool: 'Bash', input: { command } }, path.join(user.project, 'index.html')];

    await claude.turn('Build a counter page with a button that adds one.', 'Here it is.');
    await claude.turn(`Double: evaluate loop ${served.url}`,
      'Noted.', wait, { tool: 'Read', input: { file_path } }, { tool: 'Write', input: { file_path, content: MENDED } }, 'Mended.', wait, 'It is over.');
    expect(model.heard[1].words).toContain(command);
    expect(model.heard[2].toolResults).toMatch(/FAIL: .*Nothing changed/s);
    expect(model.heard[6].toolResults).toContain('the score reached 80');
    expect((await user.snapshot()).evaluator).toMatchObject({ rounds: [{ score: 35 }, { score: 90 }], loop: { ended: 'passed' } });
  });
});

it('the .vsix stays under 5 MB with playwright-core in it, which only the browser process loads', () => {
  expect(fs.statSync(packageInto(new Developer().root)).size).toBeLessThan(5_000_000);
  const loaders = fs.readdirSync('dist').filter((name) => name.endsWith('.js') && /require\("[^"]*playwright/.test(fs.readFileSync(path.join('dist', name), 'utf8')));
  expect(loaders).toEqual(['browser.js']);
});

describeWith(['codeServer', 'chromium'], 'the evaluator, from the .vsix', () => {
  it('starts from the palette, and the panel shows rounds, scores and screenshots', async () => {
    const { user, editor } = await userWithEditor(FILES);
    user.run('connect', 'claude');
    user.run('stop');
    const { served } = await setUp(user);
    const window = await (await editor.open({ folder: user.project })).showPanel();
    await expect.poll(async () => (await user.monitor())?.host).toBe('window');
    const agent = user.chat();
    await agent.say('Build a counter page with a button that adds one.');
    await window.command('Evaluate...');
    await window.choose('A web page');
    await window.answer('The URL of the page', served.url);
    await window.choose('In a loop');
    const panel = window.section('Evaluation');
    await panel.getByText('Looping until 80').waitFor();
    await agent.answer('Here it is.');
    await panel.getByRole('article', { name: 'Round 1' }).getByText('does not pass').waitFor();
    await window.screenshot('evaluator-light');
    expect((await agent.answer('Here it is.')).context).toContain('Nothing changed');
    await agent.write('index.html', MENDED);
    await agent.answer('It is mended.');
    const picture = panel.getByRole('article', { name: 'Round 2' }).getByRole('img', { name: /after: click/ });
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(1024);
    await window.switchToDarkTheme();
    await window.screenshot('evaluator-dark');
    await panel.getByRole('button', { name: 'Erase' }).click();
    await panel.waitFor({ state: 'detached' });
    expect(window.policyErrors).toEqual([]);
  });
});
