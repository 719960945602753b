import { expect, it } from 'vitest';
import { begin } from './story';

const WISH = 'clearly explain anything advanced';
const PROMPT = `add a weather client. ${WISH}`;
const passing = (anchors) => anchors.filter(({ whySteering }) => whySteering === 'said in passing');

it('keeps a wish that the grammar does not know, verbatim, and tells it after compaction but not at each prompt', async () => {
  const { chat, anchors } = await begin();
  await chat.say('add a weather client, no axios');
  expect((await chat.say(WISH)).context).not.toContain(WISH);
  expect(passing(await anchors())).toMatchObject([{ quote: WISH, status: 'inferred', enforced: false }]);
  expect((await chat.compact()).context).toMatch(new RegExp(`Said in passing.*\n- "${WISH}"`));
});

it('drops it with its task, and never carries it to another session', async () => {
  const { direct, folder, chat, anchors } = await begin();
  await chat.say(PROMPT);
  expect((await (await direct.session(folder)).say('fix the login page')).context).not.toContain(WISH);
  await chat.say('now build the invoice export');
  expect(passing(await anchors())).toEqual([]);
});

it('makes a preference of it when the user confirms it', async () => {
  const { chat, anchors } = await begin();
  await chat.say(PROMPT);
  const [{ id }] = passing(await anchors());
  await chat.say(`Double: confirm ${id}`);
  expect((await anchors()).find((anchor) => anchor.id === id)).toMatchObject({ role: 'preference', status: 'confirmed' });
});

it('holds the latest fifteen', async () => {
  const { chat, anchors } = await begin();
  await chat.say('add a weather client');
  for (let turn = 1; turn <= 20; turn++) await chat.say(`${WISH} in part ${turn}`);
  expect(passing(await anchors()).map(({ quote }) => Number(/\d+/.exec(quote)))).toEqual(Array.from({ length: 15 }, (_, at) => at + 6));
});

it.each([
  'the button should never be red', "the tests don't run", 'should we keep it simple?', `my lead says ${WISH}`, `here is the output:\n${WISH}`, 'actually axios is fine',
])('keeps nothing of %j', async (prompt) => {
  const { chat, anchors } = await begin();
  await chat.say('add a weather client, no axios');
  await chat.say(prompt);
  expect(passing(await anchors())).toEqual([]);
});
