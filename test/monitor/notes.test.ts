import { afterEach, beforeEach, expect, test } from 'vitest';
import { leaveNotes } from '../../src/monitor/notes';
import { Direct } from '../support/direct';

let direct: Direct;
beforeEach(async () => void (direct = await Direct.open()));
afterEach(() => direct.leave());

async function toldAfter(notes: string[], steps: number) {
  const chat = await direct.session(direct.repo());
  for (const note of notes) leaveNotes(direct.monitor.memory, `claude:${chat.id}`, note);
  const told = [];
  for (let step = 0; step < steps; step++) {
    const { context, after } = await chat.shell('ls');
    told.push(context, after?.context);
  }
  return told.filter(Boolean).join('\n\n').split('\n\n');
}

test('the latest ten notes wait, and each is told once', async () => {
  const notes = Array.from({ length: 12 }, (_, n) => `Note ${n}`);
  expect(await toldAfter(notes, 2)).toEqual(notes.slice(2));
});

test('a note too long for any reply is cut short, and holds up no other', async () => {
  expect(await toldAfter(['长'.repeat(4000), 'Next'], 1)).toEqual([expect.stringMatching(/^长{2000,}…$/), 'Next']);
});
