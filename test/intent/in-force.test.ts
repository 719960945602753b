import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Memory } from '../../src/intent/memory';
import { Direct } from '../support/direct';
import { writeFiles } from '../support/user';

const PROMPTS = [
  'Always use yarn, not npm.', 'Use npm, not yarn.', "Don't use axios.", 'You can use axios now.', 'Never edit db/.', 'You may edit db/ this once.',
  'Fix the login.', 'Double: undo', 'Double: forget axios', 'Double: promote axios', 'Double: pin lodash', 'Double: remember never use lodash',
];
const RULES = ['- Use pnpm, not npm.\n', '- Never use lodash.\n- Never edit db/.\n', ''];

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ say: fc.constantFrom(...PROMPTS) }) },
  fc.record({ rules: fc.constantFrom(...RULES), byAgent: fc.boolean() }),
  fc.constantFrom({ newSession: true }, { days: 91 }),
);

test('what is kept between hooks is what would be worked out afresh', async () => {
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps: any[]) => {
    const direct = await Direct.open();
    const memory: any = direct.monitor.memory;
    const folder = direct.repo({ 'db/a.sql': '' });
    let chat = await direct.session(folder);
    try {
      for (const { say, rules, byAgent, newSession, days } of steps) {
        if (say) await chat.say(say);
        if (rules !== undefined) await (byAgent ? chat.write('AGENTS.md', rules) : writeFiles(folder, { 'AGENTS.md': rules }));
        if (newSession) chat = await direct.session(folder);
        if (days) vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000 });
        const fresh = new Memory({ table: (name) => memory[name] });
        const session = memory.sessions.get(`claude:${chat.id}`);
        for (const paths of [undefined, []]) expect(memory.inForce(session, paths)).toEqual(fresh.inForce(session, paths));
      }
    } finally {
      vi.useRealTimers();
      direct.leave();
    }
  }), { seed: 1, numRuns: 20 });
});
