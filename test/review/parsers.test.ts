import os from 'node:os';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { effectsOf } from '../../src/gate/effects';
import { readAccount } from '../../src/review/claims/account';
import { complaintIn, summariesIn } from '../../src/review/claims/runners';
import { isInBackground, outcomesOf } from '../../src/review/claims/runs';
import { grade } from '../../src/review/evaluator/grading';
import { DEFAULT_RUBRIC, weightsIn, weightsText } from '../../src/review/evaluator/rubric';
import { specIn } from '../../src/review/evaluator/spec';
import { crlf, textOf } from '../support/arbitrary';

const settings = { seed: 1, numRuns: 300 };
const message = textOf('All tests pass¦Committed¦lint is clean¦ and ¦, then ¦not ¦. ¦?¦\n¦\n- ¦\n| Tests | Lint |\n|-|-|\n| ✅ | ✅ |\n¦`¦"¦:¦2/2¦测试通过', 12);

it('reads the same claims with either line ending, each from words that the message has', () => {
  fc.assert(fc.property(message.map((text) => text.replaceAll('\r', '')), (text) => {
    const { claims } = readAccount(text);
    expect(readAccount(crlf(text)).claims).toEqual(claims);
    expect(claims.filter(({ sentence }) => !text.includes(sentence) && !text.includes('|'))).toEqual([]);
  }), settings);
});

it('reads no claim in a block of code or a quotation', () => {
  fc.assert(fc.property(message, (text) => {
    expect([`~~~\n${text}\n~~~`, text.replace(/^/gm, '> ')].flatMap((each) => readAccount(each).claims)).toEqual([]);
  }), settings);
});

it('reads the same summary in colour, with either line ending, and after any amount of noise', () => {
  const output = textOf('\n¦\n¦3 passed in 1s¦1 failed, ¦FAIL¦ok  a 1s¦Found 2 errors.¦a.py:1:1: F401 x¦# fail 0¦ ', 8).map((text) => text.replace(/[^ -~\n]/g, ''));
  const read = (text: string) => [summariesIn(text), complaintIn(text, 'lint', true)];
  fc.assert(fc.property(output, (text) => {
    expect(read(`${'.'.repeat(30_000)}\n\x1b[31m${crlf(text)}\x1b[0m`)).toEqual(read(text));
  }), settings);
});

it('never takes a run for red when it ended well and said nothing, whatever else the command holds', () => {
  const place = { cwd: os.tmpdir(), worktree: os.tmpdir(), project: os.tmpdir(), home: os.tmpdir() };
  const effects = effectsOf({ kind: 'shell', command: 'eslint . && pytest' }, place);
  const isRed = (command: string) => outcomesOf({ command, output: '', exit: 0, interrupted: false }, effects, false).some(({ state }) => state === 'red');
  fc.assert(fc.property(textOf('<<E¦\nE\n¦"¦\'¦\\¦|¦&¦;¦ head'), (command) => !isRed(command)), settings);
  expect(isInBackground({ command: `cat <<E${'\n'.repeat(400_000)}&`, output: '', exit: 0, interrupted: false })).toBe(false);
});

it('reads the same spec however it was saved', () => {
  const requirements = fc.array(fc.stringMatching(/^[A-Z][a-zé]{1,8}( [a-z€]{1,8}){0,3}\.$/), { minLength: 1, maxLength: 5 });
  const marker = fc.constantFrom('- ', '* ', '+\t', '1. ', '2) ', '- [ ] ', '•', '•\t', '– ', '-\u00A0', '\n');
  const head = fc.constantFrom('', '# Shop\n', 'Shop\n====\n\n', '---\ntags:\n- a\n---\n', '<!--\n- dropped\n-->\n', '* * *\n');
  fc.assert(fc.property(requirements, marker, head, fc.constantFrom('\r\n', '\r', ' \n'), (texts, mark, top, ending) => {
    const text = top + texts.map((each) => `${mark}${each}\n`).join('');
    const spec = specIn('s.md', text);
    expect(spec.requirements.map((each) => each.text)).toEqual(texts);
    expect(specIn('s.md', text.replaceAll('\n', ending).normalize('NFD'))).toEqual(spec);
  }), settings);
});

it('names the file and the cause of a spec that it refuses', () => {
  expect(() => specIn('s.md', '- One\n- Caf\uFFFD')).toThrow('s.md has a character that is not UTF-8 on line 2');
  fc.assert(fc.property(textOf('- ¦\n¦```¦# ¦<!--¦-->¦---¦a: b¦word'), (text) => {
    try {
      return specIn('s.md', text).requirements.every((each) => each.text !== '');
    } catch (error) {
      return /^s\.md (holds|has) /.test(error.message);
    }
  }), settings);
});

const weight = fc.nat(100);
const weights = fc.record({ completeness: weight, interaction: weight, 'edge-cases': weight, design: weight, craft: weight });

it('reads back the weights that it writes', () => fc.assert(fc.property(weights, (rubric) => void expect(weightsIn(weightsText(rubric))).toEqual({ ...rubric })), settings));

it('passes or fails a requirement only on words that were seen, whatever the judge answers', async () => {
  const observations = [{ did: 'open', saw: 'Each pays 22' }, { did: 'click', saw: 'Invalid input' }];
  const number = fc.oneof(fc.integer({ min: -1, max: 3 }), fc.double());
  const result = fc.record({
    requirement: number, observation: fc.option(number), quote: fc.option(textOf('Each pays¦Invalid¦ ¦open', 2)), result: fc.constantFrom('pass', 'fail', 'unverified'),
  });
  await fc.assert(fc.asyncProperty(fc.record({ results: fc.array(result), marks: weights, advice: fc.array(fc.string()) }), async (answer) => {
    const { score, results } = await grade(async () => answer as never, '', { version: 1, requirements: [{ text: 'a' }, { text: 'b' }] }, DEFAULT_RUBRIC, observations);
    expect([results.length, score >= 0 && score <= 100]).toEqual([2, true]);
    const settled = results.filter((each) => each.result !== 'unverified');
    expect(settled.filter(({ evidence }) => !observations.some(({ did, saw }) => did === evidence.did && saw.includes(evidence.saw)))).toEqual([]);
  }), settings);
});
