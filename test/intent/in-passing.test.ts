import { describe, expect, it } from 'vitest';
import { begin } from './story';

const WISH = 'comment anything advanced';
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

it('does not count a demoted inferred rule among them', async () => {
  const { direct, folder, chat } = await begin();
  await chat.say("Don't use axios.");
  await chat.end();
  const next = await direct.session(folder);
  await next.say(PROMPT);
  const shown = async () => (await direct.ask('snapshot', folder, { session: `claude:${next.id}` })).anchors;
  await next.say(`Double: demote ${(await shown()).find(({ quote }) => quote.includes('axios')).id}`);
  expect(await shown()).toContainEqual(expect.objectContaining({ quote: "Don't use axios", scope: 'session', status: 'inferred' }));
  expect((await shown()).filter(({ inPassing }) => inPassing)).toMatchObject([{ quote: WISH }]);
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
  for (let turn = 1; turn <= 20; turn++) await chat.say(`${WISH} in part ${turn} first`);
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

it.each(['run a round of review', 'can you give me a short pr description'])('takes %j, which the grammar reads as a wish, for no lasting rule', async (prompt) => {
  const { chat, anchors } = await begin();
  await chat.say('add a weather client');
  await chat.say(prompt);
  expect((await anchors()).filter(({ role, whySteering }) => role !== 'goal' && whySteering !== 'said in passing')).toEqual([]);
});

it.each(['all secrets stay out of source control', 'favor composition over inheritance'])('makes no goal of %j, and holds it past its task', async (wish) => {
  const { chat, anchors } = await begin();
  await chat.say(wish);
  expect((await anchors()).map(({ role }) => role)).not.toContain('goal');
  await chat.say('add a weather client');
  await chat.say('now build the invoice export');
  expect(await anchors()).toContainEqual(expect.objectContaining({ quote: wish, status: 'stated', enforced: false }));
});

it.each(['the code does not follow our conventions', 'write unit tests following the existing pattern'])('takes %j for the task', async (prompt) => {
  const { chat, anchors } = await begin();
  await chat.say(prompt);
  expect((await anchors()).map(({ role }) => role)).toContain('goal');
  await chat.say('new task: build the invoice export');
  expect((await anchors()).map(({ role }) => role)).toEqual(['goal']);
});

it('keeps a wish in passing in Chinese', async () => {
  const { chat, anchors } = await begin();
  await chat.say('帮我加一个天气接口');
  await chat.say('改完记得自己先跑通再交给我');
  expect((await anchors()).map(({ quote }) => quote).join()).toContain('跑通');
});

describe('beside real anchors', () => {
  const ECHO = 'comment anything advanced around axios';
  async function begun(prompt = `add a weather client, no axios. ${ECHO}`) {
    const story = await begin();
    await story.chat.say(prompt);
    const [{ id }] = passing(await story.anchors());
    const find = async () => (await story.anchors()).find((anchor) => anchor.id === id);
    return { ...story, id, find, told: async () => (await story.chat.compact()).context };
  }

  it('makes no rule ambiguous, and is found by its words where no other anchor has them', async () => {
    const { chat, find } = await begun();
    expect((await chat.say('Double: pin axios')).context).toContain('Pinned "no axios"');
    expect((await chat.say('Double: show')).context).toContain(`said in passing: ${ECHO}`);
    await chat.say('Double: forget anything advanced');
    expect(await find()).toBeUndefined();
  });

  it('is in no export or handoff, but MCP reads it', async () => {
    const { chat, direct, folder } = await begun();
    expect((await chat.say('Double: export')).context).toMatch(/- no axios$/);
    expect(await direct.ask('handoff', folder)).not.toContain(ECHO);
    expect(JSON.stringify(await direct.ask('readIntent', folder))).toContain(ECHO);
  });

  it.each(['pin', 'confirm', 'promote'])('outlasts its task after "%s", and only steers', async (command) => {
    const { chat, id, find } = await begun();
    await chat.say(`Double: ${command} ${id}`);
    await chat.say('now build the invoice export');
    expect(await find()).toMatchObject({ status: 'confirmed', enforced: false });
    await chat.say('Double: undo');
    await chat.say('Double: undo');
    expect(passing([await find()])).toHaveLength(1);
  });

  it('can be corrected and purged', async () => {
    const { chat, id, told } = await begun(`add a weather client, no axios. ${WISH}`);
    await chat.say(`Double: correct ${id} to never push`);
    expect((await chat.shell('git push')).sendBack).toContain('never push');
    await chat.say('Double: undo');
    await chat.say(`Double: purge ${id}`);
    expect(await told()).toMatch(/"no axios"$/);
  });

  it('is not what undo takes back', async () => {
    const { chat, anchors } = await begin();
    await chat.say('add a weather client');
    await chat.say('no axios');
    await chat.say(WISH);
    expect(passing(await anchors())).toHaveLength(1);
    expect((await chat.say('Double: undo')).context).toContain('no axios');
  });

  it.each(['actually axios is fine', 'Double: forget no axios', 'Double: remember axios is fine', 'use axios after all'])('is not told after %j', async (lift) => {
    const { chat, told } = await begun();
    await chat.say(lift);
    expect(await told()).not.toContain(ECHO);
  });

  it('ends with the hold that it came with', async () => {
    const { chat, told } = await begun(`add a weather client. don't change anything yet. ${WISH}`);
    expect(await told()).toContain(WISH);
    await chat.say('go ahead');
    expect(await told()).not.toContain(WISH);
  });

  it('ends at a go-ahead if it may be a hold itself', async () => {
    const { chat, told } = await begun(`add a weather client. ${WISH} first`);
    await chat.say('go ahead');
    expect(await told()).not.toContain(WISH);
  });

  it('gives way to a rule that a model reads in the same words', async () => {
    const { direct: { monitor: { memory } }, anchors, id } = await begun();
    const { session, project, source } = memory.get(id)!;
    memory.add({ role: 'constraint', quote: 'comment anything advanced', modelRead: true, session, project, source });
    expect(passing(await anchors())).toEqual([]);
  });

  it('takes no room in the brief from any other anchor', async () => {
    const { chat, told, id } = await begun();
    for (let at = 0; at < 40; at++) await chat.say(`Double: remember Follow the conventions of team ${at}${' and its many friends'.repeat(12)}`);
    const before = await told();
    await chat.say(`Double: forget ${id}`);
    expect(before).toContain('more are not listed');
    expect(before.split('\n\n')[0]).toBe(await told());
  });
});
