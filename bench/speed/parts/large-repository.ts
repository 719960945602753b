import { setTimeout } from 'node:timers/promises';
import { Conversation } from '../../../test/support/user';
import { repeated } from '../inputs';
import { type Part, promptOf, type Side } from '../stage';
import { quantile, Series, timed, usage } from '../timing';
import { callOf } from '../turn';

const [FILES, CALLS, PATIENCE_MS] = [50_000, 150, 600_000];
/** How the code monitor names a twin, which it can do only once it has read the repository. */
const NOTE = 'already has';
const routine = (name: string, n: number): string =>
  `export function ${name}(rows: Row[], limit: number) {\n  const kept = rows.filter((row) => row.size${n} < limit);\n`
  + `  return kept.map((row) => row.name).join(', ');\n}\n\n`;
const nameOf = (n: number): string => `src/area${n % 50}/part${n % 1000}/file${n}.ts`;
const filesOf = (length: number) => Object.fromEntries(Array.from({ length }, (_, n) => [nameOf(n), repeated(10, (at) => routine(`step${n}x${at}`, n * 10 + at))]));
const edit = (side: Side) => side.hook(callOf('Edit', { file_path: side.file(nameOf(0)), old_string: 'row.size0 <', new_string: 'row.size0 <=' }));

export const repository: Part = {
  about: 'An edit in 50,000 files before, while and after the code monitor reads them, in turn with one in a single file',
  slow: true,
  async measure(stage) {
    const [large, small] = [stage.empty(filesOf(FILES)), stage.empty(filesOf(1))];
    for (const side of [large, small]) side.hook(promptOf('Add the report.'))();
    const { pid } = large;
    let noted = false;

    async function phase(goesOn: (calls: number) => boolean) {
      const [series, before, deadline] = [new Series(), usage(pid), performance.now() + PATIENCE_MS];
      const ms = await timed(async () => {
        while (goesOn(series.of('large').length)) {
          if (performance.now() > deadline) throw new Error('The note never came.');
          await series.time('large', () => (noted = edit(large)().includes(NOTE) || noted));
          await series.time('small', edit(small));
          await setTimeout(50);
        }
      });
      const { cpuMs, MB } = usage(pid);
      return {
        'seconds': ms / 1000, 'ms': series.ms('large'), '/small': series.ratio('large', 'small'),
        '95th/small': quantile(series.of('large'), 0.95) / quantile(series.of('small'), 0.95), 'cores': (cpuMs - before.cpuMs) / ms, MB,
      };
    }

    const before = await phase((calls) => calls < CALLS);
    const chat = Object.assign(new Conversation(large.user, large.cwd), { id: large.session });
    noted = JSON.stringify(await chat.write('src/report.ts', routine('namesOf', FILES * 10 - 1))).includes(NOTE);
    return { before, during: await phase(() => !noted), after: await phase((calls) => calls < CALLS) };
  },
};
