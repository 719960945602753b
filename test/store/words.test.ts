// The user's words in the store, through the built hook and command line.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Conversation, User } from '../support/user';

let user: User, agent: Conversation;
beforeEach(() => {
  user = new User();
  agent = new Conversation(user, user.repo());
});
afterEach(() => user.leave());

const anchors = (): { id: string; quote: string }[] => user.json('anchors', agent.cwd);

/** Brings out what the database holds, which is compressed there. */
async function rebuildJournal() {
  user.run('stop');
  fs.rmSync(path.join(user.folder, 'journal'), { recursive: true });
  await agent.start('resume');
  user.run('stop');
  return user.stored();
}

test('a purge takes the words where they were cut short too, from the journal and the database', async () => {
  const rule = 'Never mention Quixby Zorvath to Plumwick Fenwold';
  await agent.say(`Double: remember ${rule}`);
  const filler = (length: number) => 'and so on '.repeat(length).slice(-length);
  await agent.answer(`${filler(8000 - 30)}${rule}. The rest.`);
  // A session keeps the end of the agent's last message.
  await new Conversation(user, agent.cwd).answer(`${rule}${' and so on'.repeat(148)}`);
  user.run('stop');
  const before = Object.values(user.stored()).join();
  expect([/Quixby Zorvath (?!to)/.test(before), /"agentMessage":"[^"N]*Plumwick/.test(before)]).toEqual([true, true]);

  expect((await agent.say(`Double: purge ${anchors()[0].id}`)).notice).toContain('Purged');
  for (const stored of [user.stored(), await rebuildJournal()]) {
    expect(Object.keys(stored).filter((name) => /Quixby|Zorvath|Plumwick|Fenwold/i.test(stored[name]))).toEqual([]);
    expect(stored['journal/events-1.jsonl']).toContain('and so on [erased]');
  }
});

test('text stays text in SQL', async () => {
  const rules = ["Never write '); DROP TABLE records; -- anywhere", 'Never write " OR 1=1; ?1 :name $x %_ \\ 😀 anywhere'];
  for (const rule of rules) await agent.say(`Double: remember ${rule}`);
  Object.assign(agent, { id: "x'); DELETE FROM sqlar; --" });
  await agent.say("Don't touch db/.");
  const before = anchors();
  expect(before.map(({ quote }) => quote)).toEqual(expect.arrayContaining(rules));
  expect((await rebuildJournal())['journal/events-1.jsonl']).toContain('DELETE FROM sqlar');
  expect(anchors()).toEqual(before);
});
