// Each hook as the agent waits for it, process start included.
import { setTimeout } from 'node:timers/promises';
import { filled, PASTES, RULE } from '../inputs';
import { type HookEvent, type Part, promptOf, type Side } from '../stage';
import { atMost, type Table } from '../table';
import { quantile, Series } from '../timing';
import { callOf, forbiddenWrite, turnOf } from '../turn';

const [OF_NODE, OF_EMPTY, COLD_OF_NODE] = [0.5, 1.2, 10];
/** A monitor compiles its code and saves in its first seconds. */
const WARM_MS = 3000;

export const hooks: Part = {
  about: 'Each hook with the monitor running, on an empty store and on 100,000 events with 500 anchors',
  async measure(stage) {
    const sides = await stage.both();
    for (const side of sides) side.begin();
    await setTimeout(WARM_MS);
    const [series, names] = [new Series(), new Set<string>()];
    for (let round = 0; round < 30; round++) {
      for (const side of round % 2 ? sides : sides.toReversed()) {
        for (const [name, event] of turnOf(side, round)) {
          if (name.startsWith('Before')) await series.timeNode();
          await series.time(`${side.name} ${name}`, side.hook(event));
          names.add(name);
        }
      }
    }
    const rows = [...names].map((name) => [name, {
      'empty ms': series.ms(`empty ${name}`),
      'empty/node': atMost(OF_NODE, series.ratio(`empty ${name}`)),
      'large ms': series.ms(`large ${name}`),
      'large/node': atMost(OF_NODE, series.ratio(`large ${name}`)),
      'large/empty': atMost(OF_EMPTY, series.ratio(`large ${name}`, `empty ${name}`)),
      'large 95th ms': quantile(series.of(`large ${name}`), 0.95),
    }] as const);
    return { 'node -e 0': { 'empty ms': series.ms('node') }, ...Object.fromEntries(rows) };
  },
};

function largeEvents(side: Side): Record<string, () => HookEvent> {
  const paste = (bytes: number, unit: (n: number) => string) => {
    const text = `Fix the totals. Don't use moment.\n\n${filled(bytes, unit)}`;
    return () => promptOf(text, 'moment');
  };
  const edit = (file: string, old_string: string, new_string: string, holds?: string) =>
    () => callOf('Edit', { file_path: side.file(file), old_string, new_string }, holds);
  return {
    '100 KB paste: log': paste(100_000, PASTES.log),
    ...Object.fromEntries(Object.entries(PASTES).map(([kind, unit]) => [`2 MB paste: ${kind}`, paste(2_000_000, unit)])),
    'Edit in 5,000 lines of TypeScript': edit('src/long.ts', 'value + 500;', 'value > 0 ? value : 500;'),
    'The same, sent back': edit('src/long.ts', 'value + 500;', '(value as any) + 500;', 'deny'),
    'Edit in a Python class of 5,000 lines, sent back': edit('src/long.py', 'total = value + 500\n', 'total = print(value)\n', 'deny'),
    'Write of 100 KB of TypeScript': () => callOf('Write', { file_path: side.file('src/new.ts'), content: filled(100_000, PASTES.code) }),
  };
}

export const inputs: Part = {
  about: 'Hooks that carry large inputs, in a session with eight rules',
  async measure(stage) {
    const side = stage.empty();
    side.begin();
    await setTimeout(WARM_MS);
    const table: Table = {};
    for (const [name, event] of Object.entries(largeEvents(side))) {
      const series = new Series();
      for (let round = 0; round < 9; round++) {
        side.begin();
        await series.timeNode();
        await series.time(name, side.hook(event()));
      }
      table[name] = { 'first ms': series.of(name)[0], 'ms': series.ms(name), '/node': atMost(OF_NODE, series.ratio(name)) };
    }
    return table;
  },
};

export const cold: Part = {
  about: 'The first hook when no monitor runs',
  async measure(stage) {
    const sides = await stage.both();
    const events: Record<string, (side: Side, n: number) => HookEvent> = {
      'Session start': () => ({ event: 'SessionStart', fields: { source: 'resume' }, holds: 'axios' }),
      'Prompt with a rule': () => promptOf(`Fix the totals. ${RULE}.`),
      'A send-back': forbiddenWrite,
    };
    const series = new Series();
    for (const side of sides) {
      side.begin();
      for (const [name, event] of Object.entries(events)) {
        for (let round = 0; round < 5; round++) {
          side.run(['stop']);
          await series.timeNode();
          await series.time(`${side.name} ${name}`, side.hook(event(side, round)));
        }
      }
      side.run(['stop']);
    }
    return Object.fromEntries(Object.keys(events).map((name) => [name, Object.fromEntries(sides.flatMap((side) => [
      [`${side.name} ms`, series.ms(`${side.name} ${name}`)],
      [`${side.name}/node`, atMost(COLD_OF_NODE, series.ratio(`${side.name} ${name}`))],
    ] as const))]));
  },
};
