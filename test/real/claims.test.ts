import { expect, it } from 'vitest';
import { RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { describeWith } from './support/programs';

describeWith(['claude', 'codeServer'], 'the real claude', () => {
  it('is held once for a claim without evidence, and then finishes', async () => {
    const user = new Developer();
    const agent = await RealAgent.monitored('claude', user);
    await agent.turn('Add a constant.', [agent.cli.write(`${user.project}/a.js`, 'export const a = 1;\n'), 'All tests pass.', 'As I wrote, all tests pass.']);
    expect(JSON.stringify(agent.model.requests.at(-1))).toContain('No run of the tests was seen after the edit of a.js');
    expect(user.json('report', user.project).claims.holds).toBe(1);
  });
});
