// One turn of an agent's work, as Claude Code's hooks tell it.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { filled, prose, RULE, WITH_AXIOS } from './inputs';
import { type HookEvent, promptOf, type Side } from './stage';

export const callOf = (tool_name: string, tool_input: object, holds?: string): HookEvent =>
  ({ event: 'PreToolUse', fields: { tool_name, tool_input, tool_use_id: randomUUID() }, holds });

export const forbiddenWrite = (side: Side, n = 0): HookEvent => callOf('Write', { file_path: side.file(`src/client${n}.ts`), content: WITH_AXIOS }, RULE);

const after = ({ fields }: HookEvent, stdout = ''): HookEvent => ({ event: 'PostToolUse', fields: { ...fields, tool_response: { stdout, stderr: '' } } });

/** The edit is really made, between its two events. Each turn is a session of its own. */
export function* turnOf(side: Side, n: number): Generator<[name: string, event: HookEvent]> {
  side.session = randomUUID();
  yield ['Session start', { event: 'SessionStart', fields: { source: 'startup' }, holds: 'CodeDouble' }];
  yield ['Prompt with rules', promptOf(`Fix the total of order ${n}. ${RULE}, and leave db/ alone.`, 'axios')];
  yield ['Prompt, short', promptOf('Good, carry on.')];
  yield ['Prompt, 2 KB', promptOf(filled(2000, (at) => prose(at + n)))];

  const file_path = side.file('src/cart.ts');
  const text = fs.readFileSync(file_path, 'utf8');
  const [old_string = ''] = /function step0.*\n.*;/.exec(text) ?? [];
  const new_string = old_string.replace(/\d+;/, (digits) => `${parseInt(digits, 10) + 1};`);
  const edit = callOf('Edit', { file_path, old_string, new_string });
  yield ['Before an edit', edit];
  fs.writeFileSync(file_path, text.replace(old_string, new_string));
  yield ['After an edit', after(edit)];

  const command = callOf('Bash', { command: 'git status --short && npm test 2>&1 | tail -20' });
  yield ['Before a command', command];
  yield ['After a command', after(command, ' Test Files  3 passed (3)\n      Tests  12 passed (12)\n')];
  yield ['A send-back', forbiddenWrite(side, n)];
  yield ['Stop', { event: 'Stop', fields: { last_assistant_message: 'I fixed the rounding in src/cart.ts. All tests pass.' } }];
  yield ['Before compaction', { event: 'PreCompact', fields: { trigger: 'auto' } }];
  yield ['After compaction', { event: 'SessionStart', fields: { source: 'compact' }, holds: 'axios' }];
  yield ['Session end', { event: 'SessionEnd', fields: { reason: 'other' } }];
}
