import { onTestFinished } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { Monitor } from '../../src/monitor/monitor';
import { Direct } from '../support/direct';
import { writeFiles } from '../support/user';
import { passesOn, scriptedJudge, type Scripts } from './evaluator-judge';

export const TEXT = { kind: 'text', value: 'note.txt' };
export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

export async function story(scripts: Partial<Scripts> = {}) {
  const direct = await Direct.open();
  const judge = await scriptedJudge({ grade: passesOn('Welcome'), ...scripts });
  onTestFinished(() => (direct.leave(), judge.close()));
  const folder = direct.repo({ 'note.txt': 'A draft.' });
  const agent = await direct.session(folder);
  await agent.say("Write a greeting in note.txt. Don't use axios.");
  updateModels(direct.monitor.home, { judge: judge.model() });
  const step = (given: object) => direct.ask('evaluatorStep', folder, { step: given });
  const settled = () => direct.ask('evaluation', folder, { wait: true });
  const fire = async (event: string, fields: object) => {
    const { context } = await agent.fire(event, fields);
    await direct.monitor.faculties.observed;
    return context;
  };
  return {
    direct, judge, folder, agent, step, settled,
    evaluate: async (order: object = { target: TEXT }) => (await step({ op: 'start', ...order }), settled()),
    stop: (continued = true) => fire('Stop', { last_assistant_message: 'It is flawless.', stop_hook_active: continued }),
    say: (prompt: string) => fire('UserPromptSubmit', { prompt, prompt_id: prompt }),
    wait: async () => (await direct.ask('feedback', folder)).text,
    write: (files: Record<string, string>) => writeFiles(folder, files),
    async restart() {
      direct.monitor.close();
      direct.monitor = await Monitor.open(direct.monitor.home, direct.monitor.identity);
    },
  };
}
