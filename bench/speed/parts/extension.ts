import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { measureEditor } from '../../editor';
import type { Part } from '../stage';
import { atMost } from '../table';

export const size: Part = {
  about: 'The packaged extension',
  measure(stage) {
    const vsix = path.join(stage.empty().user.root, 'codedouble.vsix');
    execFileSync(process.execPath, ['scripts/package.mjs', vsix]);
    return Promise.resolve({ '.vsix': { MB: atMost(5, fs.statSync(vsix).size / 1e6) } });
  },
};

export const editor: Part = {
  about: "Activation on the extension host's thread, and the panel's update, in a real editor",
  async measure() {
    const figures = await measureEditor();
    return typeof figures === 'string' ? figures : Object.fromEntries(figures.map(({ name, ms, goalMs }) => [name, { ms: goalMs ? atMost(goalMs, ms) : ms }]));
  },
};
