import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { writeFiles } from '../../../test/support/user';
import { repeated, tsFunction, WITH_AXIOS } from '../inputs';
import type { Part, Side } from '../stage';
import type { Table } from '../table';
import { Series, timed } from '../timing';

const QUICK = [
  '--version', '--help', 'status', 'mode', 'scope', 'anchors', 'report', 'handoff', 'review', 'habits', 'precedents', 'profile', 'borrowed', 'sharing',
  'models', 'findings', 'evaluate --show', 'explain rm -r db', 'check', 'connect claude',
];
/** Each is run once. */
const LONG = ['doctor', 'reflect', 'export ../double.json', 'import ../double.json', 'import-history', 'bootstrap'];

function bySide(series: Series, sides: Side[], names: string[]): Table {
  return Object.fromEntries(names.map((name) => [name, Object.fromEntries(sides.flatMap((side) =>
    [[`${side.name} ms`, series.ms(`${side.name} ${name}`)], [`${side.name}/node`, series.ratio(`${side.name} ${name}`)]]))]));
}

export const commands: Part = {
  about: 'Each command, through the launcher, with the monitor running',
  async measure(stage) {
    const [sides, series] = [await stage.both(), new Series()];
    for (const side of sides) side.begin();
    for (const command of [...Array.from({ length: 5 }, () => QUICK).flat(), ...LONG]) {
      await series.timeNode();
      for (const side of sides) await series.time(`${side.name} ${command}`, () => side.run(command.split(' ')));
    }
    await series.time('empty calibrate', () => sides[0].run(['calibrate']));
    return { ...bySide(series, sides, [...QUICK, ...LONG]), ...bySide(series, [sides[0]], ['calibrate']) };
  },
};

const REGIONS = ['Europe', 'Japan', 'Brazil'];

/** Each tool's input, and what its answer must hold. The same proposal twice would be refused. */
const TOOLS: Record<string, (n: number) => [input: Record<string, string>, holds: string]> = {
  read_intent: () => [{}, 'axios'],
  check_action: () => [{ path: 'src/client.ts', content: WITH_AXIOS }, 'sent back'],
  propose: (n) => [{ kind: 'unknown', text: `Must it serve ${REGIONS[n]}?` }, 'Noted'],
};

export const mcp: Part = {
  about: "The MCP server's start, up to the end of the handshake, and each tool",
  async measure(stage) {
    const [sides, series] = [await stage.both(), new Series()];
    for (const side of sides) side.begin();
    for (const [round, side] of REGIONS.flatMap((_, n) => sides.map((each) => [n, each] as const))) {
      const client = new Client({ name: 'bench', version: '1' });
      const transport = new StdioClientTransport({ command: side.launcher, args: ['mcp'], cwd: side.cwd, env: side.user.env });
      try {
        await series.timeNode();
        await series.time(`${side.name} start`, () => client.connect(transport));
        for (const [name, call] of Object.entries(TOOLS)) {
          const [input, holds] = call(round);
          await series.time(`${side.name} ${name}`, async () => {
            const { content, isError } = await client.callTool({ name, arguments: input });
            if (isError ?? !JSON.stringify(content).includes(holds)) throw new Error(`${name} answered ${JSON.stringify(content).slice(0, 500)}`);
          });
        }
      } finally {
        await client.close();
      }
    }
    return bySide(series, sides, ['start', ...Object.keys(TOOLS)]);
  },
};

export const check: Part = {
  about: '`check` on a diff that changes a line in each file of 150 lines, and breaks one rule',
  async measure(stage) {
    const table: Table = {};
    for (const files of [3, 100, 2000]) {
      const sources = (change: (text: string) => string) =>
        Object.fromEntries(Array.from({ length: files }, (_, n) => [`src/area${n % 20}/file${n}.ts`, change(repeated(30, (at) => tsFunction(n + at)))]));
      const side = stage.empty(sources(String));
      side.begin();
      writeFiles(side.cwd, { ...sources((text) => text.replace('* 2', '* 3')), 'src/area0/file0.ts': WITH_AXIOS });
      const series = new Series();
      const run = (): void => {
        const checked = side.json<{ files: number; sendBacks: unknown[] }>('check', { exitCode: 1 });
        if (checked.files !== files || checked.sendBacks.length !== 1) throw new Error(`check said ${JSON.stringify(checked).slice(0, 500)}`);
      };
      const first = await timed(run);
      for (let round = 0; round < 3; round++) {
        await series.timeNode();
        await series.time('git', () => side.user.git(side.cwd, 'diff', '--stat'));
        await series.time('check', run);
      }
      table[`${files} files`] = { 'first ms': first, 'ms': series.ms('check'), '/node': series.ratio('check'), '/git diff --stat': series.ratio('check', 'git') };
      side.run(['stop']);
    }
    return table;
  },
};
