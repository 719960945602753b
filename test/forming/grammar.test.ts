import os from 'node:os';
import { describe, expect, it } from 'vitest';
import { mayVoice, voicedIn } from '../../src/intent/forming/grammar';
import { Wording } from '../../src/intent/forming/wording';
import { read } from '../../src/intent/reader';
import { Repository } from '../../src/intent/reader/repository';

const repository = new Repository(`${os.tmpdir()}/codedouble-nowhere`);
const voiced = (text: string, reacts = true) => (mayVoice(Wording.of(text)) ? voicedIn(read(text, { repository }), { text, reacts }) : []);

const WORDINGS = {
  success: [
    "It's done when the import of 10,000 rows takes under a second.", 'Done when all the snapshot tests pass.', 'Success means a new user signs up in under a minute.',
    "I'll be happy if the page loads in two seconds.", 'Success is a checkout that needs three clicks.', "If the old links still resolve, we're done.",
    "I'll consider it done when the export opens in Excel.", "It's good enough if the search finds typos.", "It isn't done until the mobile view works.",
    'We can ship once the checkout works on Safari.', 'Halving the bundle size would be a big win.',
    'Está listo cuando pasen todas las pruebas.', 'Fertig ist es, wenn alle Tests grün sind.', '所有测试通过就算完成。',
  ],
  failure: [
    "It's a failure if existing users have to log in again.", 'Losing a draft on refresh is unacceptable.', 'Any downtime during checkout is a dealbreaker.',
    "I'm worried that the cache serves stale prices.", 'The worst outcome would be a silent data loss.', "If users lose their carts, we've failed.",
    'The last thing I want is a flaky test suite.', "We can't afford to lose any orders.", "I'd hate for customers to get two emails.",
    'What worries me most is the migration locking the table.', 'Charging someone twice would be a nightmare.', 'Needing a restart per deploy is a non-starter.',
    'Perder los pedidos sería inaceptable.', 'Datenverlust beim Import wäre eine Katastrophe.', '丢失用户数据是不能接受的。',
  ],
  tradeoff: [
    'Readability matters more than speed here.', "I'd rather ship late than ship buggy.", 'Correctness is more important than performance.',
    "Keep the parser simple, even if it's slower.", "I'm willing to trade memory for latency.", 'I care more about clarity than brevity.',
    'Simplicity over performance.', 'Correctness beats speed here.', "I don't care if it's a bit slow.", "I'd take boring code over clever code.",
    'A bigger bundle is a small price to pay for offline support.', 'Lesbarkeit geht vor Tempo.', 'Claridad antes que velocidad.',
    'La claridad importa más que la velocidad.', 'Lesbarkeit ist wichtiger als Tempo.', '可读性比性能更重要。',
  ],
  unknown: [
    "I'm not sure whether to use Postgres or SQLite.", "I haven't decided on the pricing model.", "I don't know yet how the dashboard should look.",
    "I'm torn between tabs and a sidebar.", 'Not sure if we need offline support, any thoughts?', 'The retention period is still an open question.',
    "I'm not sure about the colour scheme yet.", "I don't really know what I want the landing page to look like.",
    'I keep going back and forth on tabs or a sidebar.', "I haven't figured out how the onboarding should work.", "The pricing model isn't decided.",
    'idk whether to use websockets or polling', "I'm still figuring out what the dashboard should show.",
    'No sé si usar Postgres o SQLite.', 'Ich weiß noch nicht, ob wir Postgres oder SQLite nehmen sollen.', '我还没想好用 Postgres 还是 SQLite。',
  ],
  feedback: [
    'The header is too dark.', 'The new sidebar looks much better.', "I don't like the rounded buttons.", 'The animation feels sluggish.', 'This feels too cluttered.',
    'Now there are too many buttons.', 'The settings page is confusing.',
    "I'm not a fan of the gradient.", "The spacing doesn't look right.", 'The icons are kind of hard to see.', 'The landing page looks a little bland.',
    "The chart isn't what I had in mind.", 'The scrolling feels kinda janky.',
    'El menú es demasiado grande.', 'Die Schrift ist zu klein.', '标题太大了。',
  ],
  disagreement: [
    'I disagree, a queue is overkill for this.', "I'm not convinced that caching helps here.", "No, you're wrong about the index.",
    "I don't think that's a good idea.", "I'm not sold on the event bus.", "That's the wrong approach for a small app.", 'I have to disagree about the retries.',
    'No estoy de acuerdo con la cola.', 'Ich sehe das anders.', '我不同意加缓存。',
  ],
};

describe.each(Object.entries(WORDINGS))('%s', (role, wordings) => {
  it.each(wordings)('%s', (text) => expect(voiced(text).map((each) => each.role)).toEqual([role]));
});

it.each([
  'Looks good, thanks.', 'That looks great!', 'The plan looks good.', 'I like the second option.', 'Yes, go ahead.', 'Too many requests should give a 429.',
  'Push the branch when we are done.', 'Warn the user if the password is unacceptable.',
  "I don't know why the build fails.", 'Not sure what happened there.', "I'm not sure which error we should look at.", "If you're not sure which to use, ask me.",
  'Show a warning if the file is too large.', 'Reject names that are too long.', 'Make it look better.', 'A border would look better.', 'Is the header too dark?',
  'Tell me when it is done.', 'Commit after each successful task.', 'Show a success message when the form is saved.',
  'Save the draft even if the tab is closed.', 'Use a map rather than a list.', 'Add an "I disagree" button.', 'Users click when they are not sure which to choose.',
  'The roadmap looks good to me.', 'Ok, the above looks great!',
  'Show the speed over time.', 'Check security before merging.', "I'll take a look over the weekend.", 'Optimize for mobile.', "I can't tell why the test fails.",
  "I haven't figured out what causes the crash.", "If that's a bad idea, tell me.", 'Retry even if the network is slow.', 'Flag labels that are hard to read.',
  "I'm happy.", "Thanks, I'm happy with the result.", 'The build is green and the tests pass, so I am happy to merge.', "The login works now and I'm happy.",
  'My colleague wrote:\n\nI disagree, a queue is overkill.', 'Fix this:\n```\n// not sure whether to use a map or a list\n```',
])('makes nothing of %j', (text) => expect(voiced(text)).toEqual([]));

it('gives a list the role of its heading', () => {
  expect(voiced('Add search.\n\nAcceptance criteria:\n- results come within 200 ms\n- typos still match\n\nThanks.')).toEqual([
    { role: 'success', quote: 'results come within 200 ms' }, { role: 'success', quote: 'typos still match' },
  ]);
});

it('quotes no request that only stands before it', () => {
  expect(voiced('Add a list. Clarity matters more than speed.')).toEqual([{ role: 'tradeoff', quote: 'Clarity matters more than speed' }]);
});

it('hears no reaction before the agent has done anything', () => {
  expect(voiced('The header is too dark.', false)).toEqual([]);
});
