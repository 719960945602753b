import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { VERSION } from '../../src/platform/bundle';
import { startWarped } from '../store/warped';
import { CLI, Conversation, User } from '../support/user';
import { isRunning, monitorsOf } from './processes';

let user: User;
beforeEach(() => void (user = new User()));
afterEach(() => user.leave());

/** Whatever runs with this user's home, whoever started it. */
const processesOf = ({ home }: User) => fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)).filter((pid) => {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`HOME=${home}`);
  } catch {
    return false;
  }
});

test("16 sessions at once across 4 projects never see one another's anchors", { timeout: 180_000 }, async () => {
  const projects = [0, 1, 2, 3].map((n) => user.repo({}, `project${n}`));
  const agents = Array.from({ length: 16 }, (_, n) => new Conversation(user, projects[n % 4]));
  await agents[0].start();
  await Promise.all(agents.map(async (agent, n) => {
    await agent.start();
    await agent.say(`For this task, don't touch own${n}x/.`);
    if (n < 4) await agent.say(`Never touch shared${n}x/ in this repo.`);
  }));
  await Promise.all(agents.map(async (agent, n) => {
    const told = (await agent.compact()).context?.match(/(own|shared)\d+x/g);
    const expected = [`own${n}x`, `shared${n % 4}x`];
    expect([...new Set(told)].sort()).toEqual(expected);
    const sentBack = [];
    for (const name of [...expected, `own${(n + 4) % 16}x`, `own${(n + 1) % 16}x`, `shared${(n + 1) % 4}x`]) {
      if ((await agent.shell(`touch ${name}/a.txt`)).sendBack) sentBack.push(name);
    }
    expect(sentBack).toEqual(expected);
  }));
  expect([monitorsOf(user).length, user.json('status').problems]).toEqual([1, []]);
});

test('an upgrade with a session open keeps its rules and its hook entry', async () => {
  const agent = new Conversation(user, user.repo());
  await agent.say("For this task, don't touch db/.");
  const settings = () => fs.readFileSync(path.join(user.home, '.claude/settings.json'), 'utf8');
  const [entries, { pid }] = [settings(), user.json('status').monitor];
  const next = path.join(user.root, 'next');
  fs.cpSync(path.dirname(CLI), next, { recursive: true });
  for (const file of fs.readdirSync(next).filter((name) => name.endsWith('.js')).map((name) => path.join(next, name))) {
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll(`"${VERSION}"`, '"99.0.0"'));
  }
  expect(spawnSync(process.execPath, [path.join(next, 'cli.js'), 'connect', 'claude'], { env: user.env }).status).toBe(0);
  expect((await agent.write('db/a.sql', '')).sendBack).toContain("don't touch db/");
  expect(user.json('status')).toMatchObject({ monitor: { version: '99.0.0' }, problems: [] });
  expect([isRunning(pid), settings()]).toEqual([false, entries]);
});

test.runIf(process.platform === 'linux')('once idle, nothing polls and no process is left', async () => {
  const monitor = await startWarped(user);
  const agent = new Conversation(user, user.repo({ 'src/a.ts': 'export const a = 1;\n' }));
  const mcp = spawn(process.execPath, [CLI, 'mcp'], { cwd: agent.cwd, env: user.env, stdio: ['pipe', 'ignore', 'ignore'] });
  const ended = once(mcp, 'exit');
  await agent.say('Add b. Never use `any`.');
  await agent.write('src/b.ts', 'export const b = 2;\n');
  await agent.shell('git commit -am b');
  await agent.answer('Done.');
  await agent.end();
  user.cli(['learn-history'], agent.cwd);
  mcp.stdin.end();
  await ended;
  expect([await monitor.intervals(), processesOf(user)]).toEqual([0, expect.arrayContaining([String(monitor.pid)])]);
  await monitor.idle();
  await monitor.gone;
  await expect.poll(() => processesOf(user), { timeout: 20_000 }).toEqual([]);
});

test('a monitor leaves when our folder is moved away', async () => {
  const monitor = await startWarped(user);
  fs.renameSync(user.folder, `${user.folder}-old`);
  await monitor.gone;
  expect(fs.existsSync(user.folder)).toBe(false);
});

test('the code cache is made once, and again when it is damaged', async () => {
  const agent = new Conversation(user, user.repo());
  const cache = () => fs.readdirSync(user.folder, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith('monitor.js.cache'))!;
  const life = async () => {
    expect((await agent.say("Don't use axios.")).context).toContain('axios');
    user.run('stop');
    await expect.poll(() => monitorsOf(user), { timeout: 20_000 }).toEqual([]);
    return fs.readFileSync(path.join(user.folder, cache()));
  };
  const made = await life();
  expect((await life()).equals(made)).toBe(true);
  fs.writeFileSync(path.join(user.folder, cache()), made.fill(7, 5000, 50_000));
  expect((await life()).equals(made)).toBe(false);
});
