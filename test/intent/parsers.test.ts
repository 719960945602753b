import os from 'node:os';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Check } from '../../src/gate/checks';
import { matches } from '../../src/gate/globs';
import { type Format, PARSERS } from '../../src/intent/forming/logs';
import { fold, Phrasebook, phrasesIn } from '../../src/intent/reader/phrasebook';
import { readRules } from '../../src/intent/rules-files/lines';
import { blocksOf } from '../../src/intent/rules-files/markdown';
import { narrow, scopeOf } from '../../src/intent/rules-files/scope';
import { claudeLog, codexLog, specStory } from '../forming/logs';
import { crlf, textOf } from '../support/arbitrary';

const RUNS = { seed: 11, numRuns: 300 };

describe('a rules file', () => {
  const markdown = textOf('\n¦\n¦\n\n¦\n- ¦\n  - ¦\n1. ¦\n## ¦\n> ¦\n```\n¦\n---\n¦\n    ¦<!--¦-->¦<example>¦</example>¦`¦**¦:¦. ¦ ¦@a.md¦\n| Rule |\n|---|\n| ¦'
    + 'Never use `any`¦no axios¦Never:¦push¦paths: src/**¦Python¦is fine');
  const worktree = `${os.tmpdir()}/codedouble-absent`;
  const rulesIn = (text: string) => readRules(text, { project: 'p', worktree, file: 'AGENTS.md', folder: '.', scope: { within: undefined, except: [] }, at: 0 });

  it('gives valid checks at lines that it has, and the same with a byte-order mark and CRLF', () => {
    fc.assert(fc.property(markdown.filter((text) => !/[\r\uFEFF]/.test(text)), (text) => {
      const reading = rulesIn(text);
      for (const { checks, source: { line = 0 } } of reading.anchors) {
        for (const check of checks) Check.parse(check);
        expect(text.split('\n')[line - 1]?.trim()).toBeTruthy();
      }
      expect(rulesIn(`\uFEFF${crlf(text)}`)).toEqual(reading);
    }), RUNS);
  });

  it('has each line in one block at most, in order', () => {
    fc.assert(fc.property(markdown, (text) => {
      const lines = blocksOf(text.split('\n'), 0).flatMap((block) => block.lines.map(({ line }) => line));
      expect(lines).toEqual([...new Set(lines)].sort((a, b) => a - b));
    }), RUNS);
  });

  it('takes no rule from a fence, and hides none after it', () => {
    fc.assert(fc.property(markdown, (text) => {
      expect(rulesIn(`~~~~\n${text}\n~~~~\n\n- Never use lodash.\n`).anchors.map(({ quote }) => quote)).toEqual(['Never use lodash']);
    }), RUNS);
  });
});

describe('front matter', () => {
  const folder = fc.array(fc.constantFrom('src', 'my docs', '[id]', '(shop)', 'café', 'a-b', 'v1.2'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const globs = fc.array(fc.tuple(folder, fc.constantFrom('*.ts', '**/*.{ts,tsx}')).map((parts) => `x/${parts.join('/')}`), { minLength: 1, maxLength: 4 });
  const style = fc.constantFrom<(all: string[]) => string>(
    (all) => `globs: ${all.join(', ')}`,
    (all) => `applyTo: '${all.join()}' # where`,
    (all) => `paths: ${JSON.stringify(all)}`,
    (all) => `"paths": ${JSON.stringify(all, null, 2)}`,
    (all) => `paths:\n  # where\n${all.map((glob) => `  - "${glob}"`).join('\n')}`,
    (all) => `paths:\n${all.map((glob) => `- ${glob}`).join('\n')}`,
    (all) => `globs: >-\n  ${all.join(',\n  ')}`,
  );

  it('gives the same globs however they are written', () => {
    fc.assert(fc.property(globs, style, (all, write) => {
      expect(scopeOf(`title: a\n${write(all)}\nowner: b`.split('\n'), '.', 'a.md')).toEqual({ within: all, except: [] });
    }), RUNS);
  });

  it('gives globs that can be matched, whatever it holds', () => {
    fc.assert(fc.property(textOf('\n¦\n  - ¦[¦]¦{¦}¦,¦"¦ ¦#¦!¦*¦**/¦src¦/¦.ts¦:¦&¦alwaysApply: false'), (text) => {
      const { within = [], except } = scopeOf(`globs: ${text}`.split('\n'), 'web', 'web/a.mdc');
      expect(matches('/elsewhere/a.ts', [...within, ...except])).toBe(false);
    }), RUNS);
  });

  it('narrows a rule to no file that either scope leaves out', () => {
    const glob = fc.tuple(fc.constantFrom('', 'src/', 'src/ui/', 'lib/'), fc.constantFrom('**/*.ts', '**/*.py', '**/*.{ts,py}', '**/*.{go,ts,py}'))
      .map((parts) => parts.join(''));
    const file = fc.tuple(fc.constantFrom('', 'src/', 'src/ui/', 'lib/'), fc.constantFrom('a.ts', 'a.py', 'a.go')).map((parts) => parts.join(''));
    fc.assert(fc.property(glob, glob, file, (outer, inner, path) => {
      expect(matches(path, narrow([outer], [inner])!)).toBe(matches(path, [outer]) && matches(path, [inner]));
    }), RUNS);
  });
});

describe('a conversation log', () => {
  const WRITERS: Record<Format, (...texts: string[]) => string> = {
    'Claude Code': (...texts) => claudeLog('/app', ...texts), 'Codex': (...texts) => codexLog('/app', ...texts), 'SpecStory': specStory,
  };
  const formats = Object.keys(PARSERS) as Format[];
  const said = textOf('no axios¦ ¦\n¦\n\n¦"¦\\¦{¦**¦- ¦别¦<b>', 12).map((text) => `a${text.replaceAll('\r', '')}z`);

  it.each(formats)('of %s gives back what each side said', (format) => {
    fc.assert(fc.property(fc.array(said, { maxLength: 5 }), (texts) => {
      const parser = PARSERS[format]();
      const messages = [...WRITERS[format](...texts).split('\n').map((line) => parser.line(line)), parser.end?.()].filter(Boolean);
      expect(messages).toMatchObject(texts.map((text, at) => ({ text, speaker: at % 2 === 0 ? 'user' : 'agent' })));
    }), RUNS);
  });

  it.each(formats)('of %s makes no message of other records', (format) => {
    const record = fc.record({ type: fc.constantFrom('user', 'event_msg', 'session_meta'), message: fc.jsonValue(), payload: fc.jsonValue() });
    fc.assert(fc.property(fc.oneof(record, fc.jsonValue()), (value) => {
      expect(PARSERS[format]().line(JSON.stringify(value))).toBeUndefined();
    }), RUNS);
  });
});

describe('a phrasebook', () => {
  /** A pattern, with the phrases that it stands for worked out apart from the code under test. */
  type Pattern = { text: string; phrases: string[] };
  const word = fc.constantFrom('no', 'not', 'use', "don't", 'Déjà', 'x-ray', '别用').map((text) => ({ text, phrases: [text] }));
  const { row } = fc.letrec<{ row: Pattern; choice: Pattern }>((tie) => ({
    row: fc.array(fc.oneof({ maxDepth: 2, depthIdentifier: 'row' }, word, tie('choice')), { minLength: 1, maxLength: 2 }).map((parts) => ({
      text: parts.map(({ text }) => text).join(' '),
      phrases: parts.reduce((heads, { phrases }) => heads.flatMap((head) => phrases.map((phrase) => `${head} ${phrase}`)), ['']),
    })),
    choice: fc.tuple(fc.array(tie('row'), { minLength: 1, maxLength: 2 }), fc.boolean()).map(([options, optional]) => {
      const [text, phrases] = [options.map((option) => option.text).join('|'), options.flatMap((option) => option.phrases)];
      return optional ? { text: `[${text}]`, phrases: ['', ...phrases] } : { text: `(${text})`, phrases };
    }),
  }));
  const wordsOf = (phrase: string) => phrase.split(' ').filter(Boolean).map(fold).join(' ');

  it('lists the phrases of a pattern, and finds the longest that a text starts with', () => {
    fc.assert(fc.property(row, fc.array(word, { maxLength: 4 }), ({ text, phrases }, typed) => {
      const known = new Set(phrases.map(wordsOf));
      expect(new Set(phrasesIn(text).map((words) => words.join(' ')))).toEqual(known);
      const keys = typed.map((each) => fold(each.text));
      const longest = keys.findLastIndex((_, at) => known.has(keys.slice(0, at + 1).join(' '))) + 1;
      expect(new Phrasebook([['tag', text]]).match(keys, 0)?.length ?? 0).toBe(longest);
    }), RUNS);
  });
});
