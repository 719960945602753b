import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { agentModel } from '../../src/models/choosing';
import { updateModels } from '../../src/models/settings';
import { rig, YES } from './rig';

const result = (fields: object) => `echo '${JSON.stringify({ type: 'result', is_error: false, ...fields })}'`;

function withProgram(script: string, patience?: number) {
  const made = rig(patience);
  fs.writeFileSync(path.join(made.root, 'claude'), `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  const environment = { HOME: made.root, PATH: `${made.root}:.:/usr/bin:/bin`, ANTHROPIC_API_KEY: 'plain-words', UNRELATED: 'x' };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  updateModels(made.home, { judge: agentModel('claude') });
  vi.stubEnv('ANTHROPIC_API_KEY', 'set-later');
  return made;
}

test('runs in a folder that is off, with the data on its input and only the recorded login', async () => {
  const { ask, root } = withProgram(`{ ls -A; cat; echo; env; } > ~/seen; echo warning; ${result({ result: JSON.stringify(YES) })}`);
  expect(await ask()).toEqual(YES);
  const seen = fs.readFileSync(path.join(root, 'seen'), 'utf8').split('\n');
  expect(seen.slice(0, 2)).toEqual(['.codedouble.off', '{"diff":"+a"}']);
  expect(seen).toEqual(expect.arrayContaining(['ANTHROPIC_API_KEY=plain-words', `PATH=${root}:/usr/bin:/bin`]));
  expect(seen).not.toContain('UNRELATED=x');
});

test.each([
  ['failed: Not logged in', `${result({ is_error: true, result: 'Not logged in' })}; exit 1`],
  ['failed: bad key [redacted]', 'echo "bad key $ANTHROPIC_API_KEY" >&2; exit 2'],
  ['it printed no result', 'echo hello'],
  ['more than 1 MB', 'exec yes'],
  ['did not answer within 1 s', 'exec sleep 600', 1000],
])('names the fault: %s', async (cause, script, patience = undefined) => {
  const { ask, models } = withProgram(script, patience);
  expect([await ask(), models.problems]).toEqual([undefined, [expect.stringContaining(cause)]]);
});

test('says when the program has gone', async () => {
  const { ask, models, home, root } = rig();
  updateModels(home, { judge: { provider: 'agent', agent: 'claude', environment: { PATH: root } } });
  expect([await ask(), models.problems]).toEqual([undefined, [expect.stringContaining('"claude" was not found')]]);
});
