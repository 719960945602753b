// Taste as a user meets it: through the installed hook and the command line alone.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Conversation, User, writeFiles } from '../support/user';

const code = (name: string, call = 'console.log') => `export function ${name}(order) {\n  const total = sum(order.lines)\n  ${call}('${name}', total)\n  return total\n}\n`;

function developer() {
  const user = new User();
  onTestFinished(() => user.leave());
  return user;
}

async function asked(user: User, folder: string, request: string) {
  const chat = new Conversation(user, folder);
  await chat.start();
  await chat.say(request);
  return chat;
}

/** The agent prints, and the user puts a logger in its place. */
async function overridden(user: User, folder: string, name: string, request = `Add the ${name} to an order.`) {
  const chat = await asked(user, folder, request);
  expect((await chat.write(`src/${name}.js`, code(name))).sendBack).toBeUndefined();
  await chat.answer('Done.');
  await sleep(100);
  writeFiles(folder, { [`src/${name}.js`]: code(name, 'logger.info') });
  await chat.end();
  return chat;
}

const filesWith = (user: User, word: string) => Object.entries(user.stored()).filter(([, text]) => text.includes(word)).map(([name]) => name);

test('three overrides make a proposal, which blocks only its construct once confirmed, here and in a clone elsewhere', async () => {
  const [user, moved, borrower] = [developer(), developer(), developer()];
  const folder = user.repo({ 'README.md': 'Shop\n' });
  for (const name of ['tax', 'fee', 'tip']) await overridden(user, folder, name);
  expect(user.json('report', folder).reactions).toMatchObject({ override: 3, revert: 0 });
  const { proposals } = user.json('habits', folder);
  expect(proposals.map(({ statement }) => statement)).toEqual(['Do not add a print statement.']);
  const repeat = await (await asked(user, folder, 'Tidy the tax.')).write('src/tax.js', code('tax'));
  expect(repeat).toMatchObject({ sendBack: undefined, context: expect.stringContaining("logger.info('tax', total)") });

  expect((await (await asked(user, folder, 'Go on.')).shell(`codedouble habits confirm ${proposals[0].id}`)).sendBack).toBeDefined();
  user.cli(['habits', 'confirm', proposals[0].id], folder);
  const file = path.join(user.root, 'double.json');
  user.run('export', file);
  const [clone, lent] = [moved, borrower].map((each) => (each.git(each.root, 'clone', '-q', folder, 'elsewhere'), path.join(each.root, 'elsewhere')));
  moved.run('import', file);
  const rules = (who: User, where: string) => who.json('anchors', where).filter(({ role }) => role !== 'goal');
  expect(rules(moved, clone)).toEqual(rules(user, folder));
  expect(moved.run('import', file)).toContain('Nothing in it is new');
  expect(moved.json('precedents', clone)).toEqual(user.json('precedents', folder));
  expect([moved.json('habits', clone).proposals, moved.json('report', clone).reactions.override]).toEqual([[], 3]);
  borrower.cli(['import', '--borrowed', file], lent);

  for (const [who, where, blocks] of [[user, folder, true], [moved, clone, true], [borrower, lent, false]] as const) {
    const chat = await asked(who, where, 'Add the levy to an order.');
    expect(Boolean((await chat.write('src/levy.js', code('levy'))).sendBack)).toBe(blocks);
    expect((await chat.write('src/levy.js', code('levy', 'logger.info'))).sendBack).toBeUndefined();
  }
});

test('a purge leaves no part of a rule in a precedent, wherever in the request it stood', async () => {
  const user = developer();
  const folder = user.repo();
  const lead = 'Add the tax to an order, so that the invoice, the receipt and the monthly statement all show the same sum as the basket does at the checkout of the shop. ';
  const chat = await overridden(user, folder, 'tax', `${lead}Never use the zebrafish library for anything at all in this project.`);
  await overridden(user, folder, 'fee', 'Add the fee. Never use the zebrafish library for anything at all in this project.');
  expect(user.json('precedents', folder)).toHaveLength(2);
  await chat.say(`Double: purge ${user.json('anchors', folder).find(({ quote }) => quote.includes('zebrafish')).id}`);
  user.json('reflect', folder);
  user.run('stop');
  expect(filesWith(user, 'zebrafish')).toEqual([]);
});

test('nothing is learned in a folder that is off, in a paused session or from a secret file', async () => {
  const user = developer();
  const folder = user.repo({ 'private/.codedouble.off': '' });
  const [chat, paused] = [await asked(user, folder, 'Add the tax.'), await asked(user, folder, 'Add the fee.')];
  await paused.say('Double: pause');
  const writes = [[chat, 'private/a.js'], [chat, '.env'], [chat, 'config/credentials.json'], [paused, 'b.js']] as const;
  for (const [who, name] of writes) await who.write(name, code('marmalade'));
  await chat.answer('Done.');
  await sleep(100);
  for (const [, name] of writes) fs.writeFileSync(path.join(folder, name), code('marmalade', 'logger.info'));
  await chat.end();
  expect(user.json('report', folder).reactions).toMatchObject({ override: 0, revert: 0 });
  user.json('reflect', folder);
  user.run('stop');
  expect(filesWith(user, 'marmalade')).toEqual([]);
});
