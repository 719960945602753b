// The samples are the last lines that each runner really printed for a project of one file, without stack frames.
import fs from 'node:fs';
import os from 'node:os';
import { expect, it } from 'vitest';
import { effectsOf } from '../../src/gate/effects';
import { outcomesOf } from '../../src/review/claims/runs';

const samples = fs.readFileSync(new URL('claims-runners.jsonl', import.meta.url), 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const folder = os.tmpdir();

function stateOf(subject: string, command: string, output: string, exit?: number) {
  const effects = effectsOf({ kind: 'shell', command }, { cwd: folder, worktree: folder, project: folder, home: folder });
  return outcomesOf({ command, output, exit, interrupted: false }, effects, false).find((outcome) => outcome.subject === subject)?.state;
}

it.each(samples)('reads $command that ended with $exit', ({ command, subject, exit, output }) => {
  const state = exit === 0 ? 'green' : 'red';
  // Gradle says nothing of tests that pass.
  const summarized = command === 'gradle test' && exit === 0 ? 'unknown' : state;
  expect(stateOf(subject, command, output, exit)).toBe(state);
  expect(stateOf(subject, `${command} 2>&1 | tail -20`, output, 0)).toBe(summarized);
  expect(stateOf(subject, command, `\x1b[1m${output.replaceAll('\n', '\x1b[0m\r\n')}`, undefined)).toBe(summarized);
  expect(stateOf(subject, 'cat old.log', output, 0) ?? 'unknown').toBe('unknown');
});

it.each([
  ['pytest | head -1', 0, 'unknown'], ['pytest || true', 0, 'unknown'], ['pytest; echo $?', 0, 'unknown'], ['pytest &', 0, 'unknown'], ['pytest', undefined, 'unknown'],
  ['pytest && ruff check .', 1, 'unknown'], ['ruff check . && pytest', 1, 'red'], ['cd api && pytest 2>&1', 1, 'red'], ['pytest -k "a|b"', 0, 'green'], ['pytest --version', 0, undefined],
  ['go test -race -cover ./...', 1, 'red'], ['go test -c', 0, undefined],
])('with no summary, takes `%s` and %s for %s', (command, exit, state) => expect(stateOf('test', command, '', exit)).toBe(state));

const linters = samples.filter(({ command }) => / (a|warn|ok)\.(py|js|css|sh)$/.test(command) && !command.startsWith('pylint a'));

it.each(linters)('reads $command behind `head` or `|| true`', ({ command, subject, exit, output }) => {
  const withoutSummary = output.replace(/^(Found \d|✖ \d|Your code).*/gm, '');
  expect(stateOf(subject, `${command} 2>&1 | head -n 30`, withoutSummary, 0) === 'red').toBe(exit !== 0);
  expect(stateOf(subject, `${command} || true`, output, 0)).toBe(exit === 0 ? 'green' : 'red');
});

it.each([
  ['flake8 | tail; cat old.log', 'a.py:1:1: F401 unused'], ['flake8 --exit-zero', 'a.py:1:1: F401 unused'], ['pylint --fail-under 5 a | head', 'a.py:1:0: C0114: Missing'],
  ['make lint docs | tail', 'make: *** [Makefile:2: docs] Error 1'], ['make lint | tail; make docs', 'make: *** [Makefile:2: docs] Error 1'],
  ['flake8 | tail; mypy . | head -1', 'a.py:2: error: Incompatible types'], ['make lint | tail', 'make: [Makefile:2: lint] Error 1 (ignored)'],
])('does not blame the linter in `%s` for %s', (command, output) => expect(stateOf('lint', command, output, 0)).not.toBe('red'));
