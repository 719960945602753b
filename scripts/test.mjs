// `npm test [-- --no-skips]`
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installPrograms } from './programs.mjs';
import { summarize } from './results.mjs';
import { build, heading, installDependencies, node, readJson, ROOT } from './run.mjs';

const { values } = parseArgs({ options: { 'no-skips': { type: 'boolean' } } });
const report = path.join(ROOT, '.test-output', 'report.json');
const CHECKS = {
  ESLint: ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  Types: ['node_modules/typescript/bin/tsc'],
  Tests: ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`],
};

async function passes(step) {
  try {
    await step();
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  }
}

fs.rmSync(report, { force: true });
const steps = {
  Build: await passes(async () => {
    installDependencies();
    await installPrograms();
    build();
  }),
};
for (const [name, args] of steps.Build ? Object.entries(CHECKS) : []) {
  heading(name);
  steps[name] = await passes(() => node(args));
}

const { ok, lines } = summarize(steps, readJson(report), { skipsFail: values['no-skips'] });
console.log(`\n${lines.join('\n')}`);
process.exitCode = ok ? 0 : 1;
