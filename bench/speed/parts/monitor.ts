import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { post } from '../../../src/monitor/clients/client';
import { statOf } from '../../../src/platform/files';
import { type Part, promptOf, type Side } from '../stage';
import { atMost, type Table } from '../table';
import { median, quantile, timed, usage } from '../timing';
import { turnOf } from '../turn';

const PATIENCE_MS = 120_000;
const IDLE_MS = 10_000;
const savedAt = ({ home }: Side): number | undefined => statOf(home.at('codedouble.db'))?.mtimeMs;

/** How long each knock on the socket waited, until the database was written. A hook would put the save off, and this does not. */
async function waitsUntilSaved(side: Side, before = savedAt(side)): Promise<number[]> {
  const [waits, start]: [number[], number] = [[], performance.now()];
  while (savedAt(side) === before) {
    if (performance.now() - start > PATIENCE_MS) throw new Error('The database was not saved.');
    waits.push(await timed(async () => {
      const response = await post(side.home, '/ask/nothing', '{}');
      if (!response) throw new Error('The monitor has gone.');
      await text(response);
    }));
    await setTimeout(2);
  }
  return waits;
}

export const saving: Part = {
  about: "The longest wait at the monitor's socket, from a second after its first prompt until its first save is done",
  async measure(stage) {
    const table: Table = {};
    for (const side of await stage.both()) {
      side.begin();
      await setTimeout(1000);
      const before = savedAt(side);
      side.hook(promptOf("Don't use moment.", 'moment'))();
      const waits = await waitsUntilSaved(side, before);
      side.begin();
      table[side.name] = {
        'median ms': median(waits), 'longest ms': atMost(50, quantile(waits, 1)), 'stop, which saves, ms': await timed(() => side.run(['stop'])),
      };
    }
    return table;
  },
};

export const memory: Part = {
  about: "The monitor's resident memory after 30 turns and a save, and its processor time when idle",
  async measure(stage) {
    const table: Table = {};
    for (const side of await stage.both()) {
      side.begin();
      const { pid } = side;
      for (let round = 0; round < 30; round++) for (const [, event] of turnOf(side, round)) side.hook(event)();
      const busy = usage(pid);
      // By then it has saved, and done what it puts off until hooks are quiet.
      await setTimeout(IDLE_MS * 1.5);
      const rested = usage(pid);
      await setTimeout(IDLE_MS);
      const idle = usage(pid);
      const goal = side.name === 'large' ? 250 : 120;
      table[side.name] = {
        'working MB': atMost(goal, busy.MB), 'idle MB': atMost(goal, idle.MB), 'peak MB': idle.peakMB,
        'idle, % of a core': atMost(0.1, 100 * (idle.cpuMs - rested.cpuMs) / IDLE_MS),
      };
      side.run(['stop']);
    }
    return table;
  },
};
