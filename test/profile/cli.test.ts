import { expect, it, onTestFinished } from 'vitest';
import { Conversation, User } from '../support/user';

it('lists an anchor that is still forming by its role', async () => {
  const user = new User();
  onTestFinished(() => user.leave());
  const folder = user.repo();
  await new Conversation(user, folder).say('Add a list. Clarity matters more than speed.');
  expect(user.cli(['anchors'], folder).stdout).toMatch(/ tradeoff +Clarity matters more than speed +\[session]/);
});

it('works through the hooks and the command line alone', async () => {
  const user = new User();
  onTestFinished(() => user.leave());
  const folder = user.repo();
  expect(user.json('profile')).toEqual([]);
  for (const prompt of ['shorter please', 'too long', 'Keep your answers short.']) await new Conversation(user, folder).say(prompt);
  const [{ id, statement, stage }] = user.json('profile');
  expect(stage).toBe('established');
  expect(user.run('profile')).toMatch(new RegExp(`^${id}  established  ${statement}.*\\n    You asked for it[^]*told nothing`));
  expect((await new Conversation(user, folder).start()).context).toBeUndefined();

  expect(user.cli(['profile', 'apply', 'maybe']).status).toBe(1);
  expect(user.cli(['profile', 'aply', 'on']).status).toBe(1);
  expect(user.cli(['profile', 'pin', 'nothing'])).toMatchObject({ status: 1, stderr: expect.stringContaining('There is no profile item nothing.') });
  user.run('profile', 'apply', 'on');
  user.run('profile', 'correct', id, 'to', 'Answer like a pelican');
  user.run('stop');
  expect((await new Conversation(user, folder).start()).context).toContain('\n- Answer like a pelican');
  expect(user.cli(['report'], folder).stdout).toContain('Repeated corrections: 2 in 3 turns');

  user.run('profile', 'purge', id);
  expect(Object.entries(user.stored()).filter(([, text]) => text.includes('pelican'))).toEqual([]);
  expect(JSON.parse(user.run('profile', 'export'))).toEqual([]);
});
