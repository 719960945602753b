import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import type { Action } from '../../gate/action';
import { effectsOf } from '../../gate/effects';
import { judge } from '../../gate/verdict';
import { draftsOf } from '../../intent/drafts';
import { warming } from '../../intent/forming/wording';
import { read, readAndWeigh } from '../../intent/reader';
import { Repository } from '../../intent/reader/repository';
import type { Home } from '../../platform/home';
import { observationsIn } from '../../taste/profile/observations';
import { compiling } from '../../taste/profile/words';

/** Long enough for the hook that started the monitor to have arrived. */
const DELAY_MS = 150;
const PROMPT = "Add a client for the API. Don't use axios, and leave db/ alone. Use pnpm, never npm. No console.log.";
/** Words that English does not know make the reader build its other tables. */
const FOREIGN = 'Bitte niemals lodash verwenden.';
const ACTIONS: Action[] = [
  { kind: 'shell', command: 'git status --short && npm install left-pad 2>&1 | tail -5' },
  { kind: 'write', path: 'client.ts', content: "import axios from 'axios';\nconsole.log(axios);\n" },
];

/** Runs the readers and the gate once on a sample, so that no hook waits for code to be compiled. It records nothing. */
export async function warmUp({ run: folder }: Home, answered: () => Promise<unknown>): Promise<void> {
  await sleep(DELAY_MS);
  await answered();
  const ground = { repository: new Repository(folder) };
  const drafts = draftsOf(readAndWeigh(PROMPT, ground), { kind: 'prompt', at: 0 });
  const rules = drafts.map(({ checks = [] }) => ({ checks, exceptions: [] }));
  const place = { project: folder, worktree: folder, cwd: folder, home: folder };
  for (const action of ACTIONS) {
    await sleep(10);
    await judge(effectsOf(action, place), rules, { place, created: new Set(), ours: { folders: [], settings: [] } });
  }
  for (const steps of [warming(), compiling()]) while (!steps.next().done) await breathe();
  observationsIn(PROMPT);
  await sleep(10);
  read(FOREIGN, ground);
}
