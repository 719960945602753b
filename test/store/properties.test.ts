import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import * as z from 'zod';
import { clip, oneLine } from '../../src/platform/text';
import { Lines, parseLines } from '../../src/store/lines';
import { type Put, RecordLog } from '../../src/store/record-log';
import { redact, redactAndClip, redactedTail } from '../../src/store/redact';
import { scrubber } from '../../src/store/scrub';

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
const file = path.join(root, 'records.jsonl');
afterAll(() => fs.rmSync(root, { recursive: true }));

const runs = (numRuns: number) => ({ seed: 10, numRuns });
const anyText = fc.oneof(fc.string({ unit: 'binary', maxLength: 30 }), fc.constantFrom('\n', '\r\n', '\u2028', '\ud800', '"]]}\n{"n":9}', '\0'));

describe('the journal', () => {
  const put = fc.tuple(fc.constantFrom('a', 'b'), fc.constantFrom('1', '2', '3', '__proto__'), fc.option(fc.record({ text: anyText }, { noNullPrototype: true })));
  const history = fc.array(fc.array(put, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 8 });
  const stateOf = (puts: Put[]) => Object.fromEntries(puts.map(([table, id, value]) => [`${table} ${id}`, value]));
  const opened = () => stateOf(new RecordLog(file).after(0));
  const commit = (log: RecordLog, puts: Put[]) => (puts.forEach((each) => log.put(each)), log.commit(), fs.statSync(file).size);

  /** Returns where each transaction ends. */
  function write(transactions: Put[][]) {
    fs.rmSync(file, { force: true });
    const log = new RecordLog(file);
    const ends = [[['first', '', {}]] as Put[], ...transactions].map((puts) => commit(log, puts));
    log.close();
    return ends;
  }

  test('cut at any byte, it holds just the transactions that were whole, and takes more', () => {
    fc.assert(fc.property(history, fc.nat(), (transactions, cut) => {
      const [start, ...ends] = write(transactions);
      const length = start + (cut % (ends.at(-1)! - start + 1));
      fs.truncateSync(file, length);
      const log = new RecordLog(file);
      commit(log, [['later', '', {}]]);
      log.close();
      const kept = transactions.filter((_, index) => ends[index] <= length).flat();
      expect([log.whole, opened()]).toEqual([true, stateOf([['first', '', {}], ...kept, ['later', '', {}]])]);
    }), runs(150));
  });

  test('a damaged line is noticed, and costs only its own transaction', () => {
    fc.assert(fc.property(history, fc.nat(), fc.uint8Array({ maxLength: 40 }), (transactions, which, junk) => {
      const [ends, index] = [write(transactions), which % transactions.length];
      const bytes = fs.readFileSync(file);
      fs.writeFileSync(file, Buffer.concat([bytes.subarray(0, ends[index]), junk, bytes.subarray(ends[index + 1] - 1)]));
      expect([new RecordLog(file).whole, opened()]).toEqual([false, stateOf([['first', '', {}], ...transactions.toSpliced(index, 1).flat()])]);
    }), runs(150));
  });

  test('a compaction keeps what is committed while it runs', async () => {
    await fc.assert(fc.asyncProperty(history, history, async (before, during) => {
      write(before);
      const log = new RecordLog(file);
      const compacting = log.compact(0, true, new AbortController().signal);
      for (const puts of during) await new Promise((resolve) => setImmediate(resolve, commit(log, puts)));
      await compacting;
      log.close();
      expect(opened()).toEqual(stateOf([['first', '', {}], ...before.flat(), ...during.flat()]));
    }), runs(40));
  });

  test('any bytes are read without an error, and any text comes back as it was', () => {
    fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), fc.array(anyText), (bytes, texts) => {
      const { values, damaged } = parseLines(Buffer.from(bytes), z.string());
      expect(values.length + damaged).toBe(bytes.filter((byte) => byte === 10).length);
      fs.rmSync(file, { force: true });
      const lines = new Lines(file);
      for (const text of texts) lines.append(text);
      lines.close();
      expect(parseLines(lines.bytes, z.string())).toEqual({ values: texts, damaged: 0 });
    }), runs(200));
  });
});

const prose = fc.array(fc.constantFrom('the', 'cart', 'Fix', 'total,', 'naïve', '总价', 'a.ts', '(soon)', '\n', '42', '😀'), { maxLength: 40 }).map((words) => words.join(' '));

describe('the redactor', () => {
  const random = fc.noBias(fc.stringMatching(/^(?:[A-Z][a-z][0-9]){12}$/));
  const FORMS: ((key: string) => string)[] = [
    (key) => `ghp_${key}`, (key) => `DB_PASSWORD=${key}`, (key) => `"apiKey": "${key}"`, (key) => `postgres://app:${key}@db/app`,
    (key) => `Authorization: Bearer ${key}`, (key) => `--password ${key}`, (key) => `the password is ${key}`,
  ];
  const leaks = (text: string, key: string) => [...key.slice(7)].some((_, at) => text.includes(key.slice(at, at + 8)));

  test('no part of a secret is left, whatever is around it and wherever the text is cut', () => {
    fc.assert(fc.property(prose, fc.constantFrom(...FORMS), random, prose, fc.integer({ min: 1, max: 300 }), (before, form, key, after, length) => {
      const text = `${before} ${form(key)} ${after}`;
      expect([redact(text), redactAndClip(text, length), redactedTail(text, length)].filter((each) => leaks(each, key))).toEqual([]);
    }), runs(1000));
  });

  test('it only takes text out, and leaves text with no secret as it is', () => {
    const piece = fc.oneof(anyText, fc.constantFrom('password', 'token', '=', ': ', '"', ' ', '://', '@', 'sk-', 'Ab3dEf6hIj9lMn2p', '-----BEGIN PRIVATE KEY-----'));
    fc.assert(fc.property(fc.array(piece, { maxLength: 20 }), prose, (pieces, harmless) => {
      const text = pieces.join('');
      let at = 0;
      for (const part of redact(text).split('[redacted]')) {
        expect(text.indexOf(part, at)).toBeGreaterThanOrEqual(0);
        at = text.indexOf(part, at) + part.length;
      }
      expect(redact(harmless)).toBe(harmless);
    }), runs(1000));
  });

  test('a record that is put again is not changed again', () => {
    fc.assert(fc.property(prose, fc.constantFrom(...FORMS), random, prose, (before, form, key, after) => {
      const once = redact(`${before} ${form(key)} ${after}`);
      expect(redact(once)).toBe(once);
    }), runs(500));
  });
});

describe('a purge', () => {
  const WORDS = 'Never mention Quixby (Zorvath) in C++ or $HOME [Plumwick]';
  const scrub = scrubber([WORDS]);
  const spellings = fc.constantFrom(WORDS, WORDS.toUpperCase(), WORDS.replace(' in ', '\n  in '));
  const leaks = (text: string) => [...WORDS.slice(11)].some((_, at) => oneLine(text).toLowerCase().includes(WORDS.toLowerCase().slice(at, at + 12)));

  test('leaves no fragment, wherever the text was cut', () => {
    fc.assert(fc.property(prose, spellings, prose, fc.nat(WORDS.length + 5), (before, words, after, cut) => {
      const text = `${before} ${words} ${after}`;
      const cuts = [text, `"${clip(text, before.length + cut + 1)}" and more`, `${text}${' filler'.repeat(100)}`.slice(before.length + cut)];
      expect(cuts.map(scrub).filter(leaks)).toEqual([]);
    }), runs(1000));
  });

  test('leaves other text, and another rule that begins or ends alike', () => {
    fc.assert(fc.property(fc.oneof(prose, fc.constantFrom('Never mention Quixby', 'or $HOME [Plumwick]', 'Never mention it…')), (text) => {
      expect(scrub(text)).toBe(text);
    }), runs(200));
  });
});
