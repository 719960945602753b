// Times each hook inside the monitor, without the script and the socket: an empty store beside 500 anchors and a long session.
//   npx tsx bench/hook-path.ts
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { handleHook } from '../src/monitor/events';
import { Monitor } from '../src/monitor/monitor';
import { answer } from '../src/monitor/requests';
import { snapshot } from '../src/monitor/requests/views';
import { Home } from '../src/platform/home';
import { quantile } from './speed/timing';

const ANCHORS = 500;
const EARLIER_TURNS = 100;
const TURNS = 100;
const FILES = 40;

const word = (n: number): string => `z${n.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}ok`;
const RULES = [
  (n: number) => `Never edit vendor/${word(n)}/.`,
  (n: number) => `Don't add the package ${word(n)}-js.`,
  (n: number) => `Never call \`${word(n)}Legacy()\`.`,
  (n: number) => `Never run \`${word(n)} deploy\`.`,
  (n: number) => `Use \`${word(n)}New()\`, not \`${word(n)}Old()\`.`,
  (n: number) => `Don't use ${word(n)} polling for the ${word(n + 1)} status.`,
];
const ruleOf = (n: number): string => RULES[n % RULES.length]?.(n) ?? '';
const source = (file: number, version: number): string =>
  Array.from({ length: 40 }, (_, n) => `export function step${file}_${n}(value: number): number {\n  return value + ${n === 7 ? `${version}.5` : n};\n}\n`).join('\n');

/** Unlike the clock, it does not count the time that other programs take. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** One user with one session, and the times of its hooks by name. */
class Desk {
  readonly times = new Map<string, number[]>();
  private readonly session_id = randomUUID();
  private turns = 0;

  constructor(readonly monitor: Monitor, readonly cwd: string) {}

  static async open(root: string): Promise<Desk> {
    const [home, cwd] = [new Home(path.join(root, '.codedouble')), path.join(root, 'app')];
    home.create();
    for (const folder of ['.git', 'src']) fs.mkdirSync(path.join(cwd, folder), { recursive: true });
    fs.writeFileSync(path.join(cwd, '.git/HEAD'), 'ref: refs/heads/main\n');
    for (let file = 0; file < FILES; file++) fs.writeFileSync(path.join(cwd, `src/part${file}.ts`), source(file, 0));
    return new Desk(await Monitor.open(home, { pid: process.pid, host: 'headless', version: '0.0.0' }), cwd);
  }

  /** A tenth are in a rules file, a fifth are said in the session, and the rest are the project's. */
  async fill(): Promise<void> {
    const { monitor, cwd } = this;
    fs.writeFileSync(path.join(cwd, 'AGENTS.md'), Array.from({ length: ANCHORS / 10 }, (_, n) => `- ${ruleOf(n)}\n`).join(''));
    for (let n = ANCHORS / 10; snapshot(monitor, { folder: cwd }).anchors.length < ANCHORS; n++) {
      if (n % 5 === 0) await this.fire('', 'UserPromptSubmit', { prompt: ruleOf(n) });
      else await answer(monitor, 'change', { folder: cwd, change: { op: 'add', text: ruleOf(n), scope: 'project' } });
    }
    for (let turn = 0; turn < EARLIER_TURNS; turn++) await this.turn();
    this.times.clear();
  }

  async turn(): Promise<void> {
    const [file, version] = [this.turns % FILES, Math.floor(this.turns++ / FILES)];
    const file_path = path.join(this.cwd, `src/part${file}.ts`);
    await this.fire('prompt', 'UserPromptSubmit', { prompt: 'The total is wrong when a coupon is applied twice. Can you find out why?' });
    const edit = { file_path, old_string: `+ ${version}.5`, new_string: `+ ${version + 1}.5` };
    await this.use('an edit', 'Edit', edit, () => fs.writeFileSync(file_path, source(file, version + 1)));
    await this.use('a command', 'Bash', { command: 'git status --short && npm test 2>&1 | tail -5' }, () => undefined);
    await this.fire('stop', 'Stop', { last_assistant_message: 'The coupon was applied before the tax. I changed the order.' });
    await this.fire('prompt with a rule', 'UserPromptSubmit', { prompt: `Now the invoice. Don't use axios, and never edit ${word(file % 2)}/.` });
    await this.fire('start after a compaction', 'SessionStart', { source: 'compact' });
    await this.timed('snapshot for a window', () => JSON.stringify(snapshot(this.monitor, { folder: this.cwd })));
  }

  private async use(name: string, tool_name: string, tool_input: object, effect: () => void): Promise<void> {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() };
    const reply = await this.fire(`before ${name}`, 'PreToolUse', call);
    if (JSON.stringify(reply)?.includes('"deny"')) throw new Error(`${tool_name} was sent back: ${JSON.stringify(reply)}`);
    effect();
    await this.fire(`after ${name}`, 'PostToolUse', { ...call, tool_response: { stdout: '', stderr: '' } });
  }

  private async fire(name: string, hook_event_name: string, fields: object): Promise<unknown> {
    const { monitor, session_id, cwd } = this;
    const reply = await this.timed(name, () => handleHook(monitor, 'claude', { session_id, cwd, hook_event_name, ...fields }));
    await this.timed(`${name}, then the faculties`, () => monitor.faculties.observed.then(() => breathe()));
    return reply;
  }

  private async timed<T>(name: string, work: () => T): Promise<Awaited<T>> {
    const start = cpuMs();
    const result = await work();
    const time = cpuMs() - start;
    if (!this.times.get(name)?.push(time)) this.times.set(name, [time]);
    return result;
  }
}

const median = (times: number[] = []): number => Number(quantile(times, 0.5).toFixed(2));

async function main(root: string): Promise<void> {
  process.env.HOME = path.join(root, 'home');
  const [empty, full] = [await Desk.open(path.join(root, 'empty')), await Desk.open(path.join(root, 'full'))];
  await full.fill();
  for (let turn = 0; turn < TURNS; turn++) for (const desk of [empty, full]) await desk.turn();
  const problems = [empty, full].flatMap(({ monitor }) => monitor.problems);
  for (const { monitor } of [empty, full]) monitor.close();
  if (problems.length > 0) throw new Error(problems.join('\n'));
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, load ${os.loadavg()[0]?.toFixed(1)}. Median CPU time in ms:`);
  console.table(Object.fromEntries([...empty.times].map(([name, times]) => [name, { empty: median(times), [`${ANCHORS} anchors`]: median(full.times.get(name)) }])));
}

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
void main(root).finally(() => fs.rmSync(root, { recursive: true, force: true }));
