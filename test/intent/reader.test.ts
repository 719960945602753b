import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Check } from '../../src/gate/checks';
import { english } from '../../src/intent/reader/languages/english';
import { draftsIn, enforcedBy } from './reading';
import { ENGLISH, HAN_PATHS, NO_RULE, NOTHING_TO_ENFORCE, OTHER_LANGUAGES, PRACTICES, PROCESS, REAL_TYPING } from './wordings';

it.each([...ENGLISH, ...OTHER_LANGUAGES, ...REAL_TYPING, ...HAN_PATHS])('%j enforces %s', (text, checks) => expect(enforcedBy(text)).toBe(checks));

it.each(NOTHING_TO_ENFORCE)('%j enforces nothing', (text) => expect(enforcedBy(text)).toBe(''));

describe("what is not the user's voice", () => {
  const RULE = 'Never use lodash.';
  it.each([
    ['an IDE block', `<ide_selection>\n${RULE}\n</ide_selection>`],
    ['a fence', `\`\`\`\n${RULE}\n\`\`\``],
    ['a quotation', `> ${RULE}`],
    ['a quoted sentence', `the tooltip is "${RULE}"`],
    ['a log line', `2027-01-02 10:00:00 WARN ${RULE}`],
    ['an announced paste', `here is the output:\n${RULE}`],
    ['the message under the title of an error', `still seeing errors:\n\nConsole Error\n\n${RULE}`],
    ["a slash command's template", `/plan it\n\n--- Cursor Command: plan.md ---\nRead the spec.\n\n${RULE}\n--- End Command ---`],
    ['a letter of several paragraphs', `my lead wrote:\n\nHi all,\n\n${RULE}`],
    ['hearsay', 'my lead says never use lodash.'],
    ['the middle of a huge paste', `fix this\n\n${'some line of prose here\n'.repeat(2000)}${RULE}\n${'more\n'.repeat(2000)}`],
  ])('%s gives no rule, and hides none that follows', (_, text) => expect(enforcedBy(`${text}\n\nno axios`)).toBe('dependency use axios'));
});

it.each([
  'NEVER fetch data inside screens', 'NO layout logic inside hooks', 'Always keep the notes in the project root', 'Preserve the existing ticket numbers.',
  'When writing queries, follow the style guide', 'If you are unsure, ask', 'Explain each file before creating it',
  'Do NOT rewrite the entire page', 'Always follow the styling of the badges', 'give me whole commands, from now on', "don't use frobnic",
])('%j steers', (text) => {
  expect(draftsIn(text)).toMatchObject([{ role: 'constraint', checks: [] }]);
});

it.each(["let's stick with Stripe for now", 'use Sonner'])('%j is a decision', (text) => expect(draftsIn(text)).toMatchObject([{ role: 'decision' }]));

it.each(PRACTICES)('%j is kept, and only steers', (text) => expect(draftsIn(text)).toMatchObject([{ checks: [] }]));

it.each(PROCESS)('%j steers until its task ends', (text) => expect(draftsIn(text)).toMatchObject([{ checks: [], tied: 'task' }]));

it.each(['next time, let me commit', 'always a feature branch'])('%j outlasts its task', (text) => {
  expect(draftsIn(text)).toMatchObject([{ checks: [], tied: undefined }]);
});

it.each(NO_RULE)('%j is no rule', (text) => expect(draftsIn(text)).toEqual([]));

it('ties a wish that comes with a task to that task, which still opens what it names', () => {
  expect(draftsIn("don't touch src/gate. update src/gate/a.ts following our conventions")).toMatchObject([
    { exceptions: [{ paths: ['src/gate/a.ts'] }] },
    { checks: [], tied: 'task' },
  ]);
});

it('keeps a rule that it cannot check, and nothing of a bug report', () => {
  expect(draftsIn("don't over-engineer the solution. ideally avoid lodash")).toMatchObject([{ role: 'constraint', checks: [] }, { role: 'preference', checks: [] }]);
  expect(draftsIn("the tests don't run and there is no output. no idea why. the button should never be red")).toEqual([]);
});

it('keeps twenty steering anchors of a long prompt, lasting ones first, and every check', () => {
  const wishes = Array.from({ length: 40 }, (_, at) => `Follow the conventions of team ${at}.`);
  const quotes = draftsIn([...wishes, 'Always quote your variables.', 'No axios.'].join('\n')).map(({ quote }) => quote);
  expect(quotes).toHaveLength(21);
  expect(quotes.slice(-2)).toEqual(['Always quote your variables', 'No axios']);
});

it('reads any text without throwing, into valid checks and verbatim quotes', () => {
  const words = Object.values(english.words).flatMap((list) => list.split(',')).filter((phrase) => !/[()[\]]/.test(phrase));
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...words) },
    { weight: 3, arbitrary: fc.constantFrom("don't", 'no', 'axios', 'src/cli/', '`a()`', '*.go', '~/', '../', ',', '.', ':', '(', ')', '**', '"', '\n- ', '别', 'nicht', '__proto__', 'constructor') },
    fc.string({ unit: 'grapheme', maxLength: 6 }),
  );
  fc.assert(fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), (pieces) => {
    const text = pieces.join(' ');
    for (const { quote, checks } of draftsIn(text)) {
      if (!quote.includes('[redacted]')) expect(text).toContain(quote);
      for (const check of checks!) Check.parse(check);
    }
  }), { seed: 7, numRuns: 3000 });
});
