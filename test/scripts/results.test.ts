import { describe, expect, it } from 'vitest';
import { summarize } from '../../scripts/results.mjs';

const file = (status: string, ...tests: string[]) => ({
  name: 'a.test.ts',
  status,
  assertionResults: tests.map((each, index) => ({ status: each, ancestorTitles: ['the panel'], fullName: `the panel ${index}` })),
});
const SKIPPED = 'Skipped: the panel';

describe('the closing lines of npm test', () => {
  it.each([
    ['all pass', { Tests: true }, [file('passed', 'passed', 'passed')], false, ['2 passed, 0 failed']],
    ['a test fails', { Tests: false }, [file('failed', 'passed', 'failed')], false, ['Failed: the panel 1', '1 passed, 1 failed']],
    ['a file does not load', { Tests: false }, [file('failed')], false, ['Failed: a.test.ts', '0 passed, 1 failed']],
    ['vitest fails outside any test', { Tests: false }, [file('passed', 'passed')], false, ['Failed: Tests', '1 passed, 1 failed']],
    ['only ESLint fails', { ESLint: false, Tests: true }, [file('passed', 'passed')], false, ['Failed: ESLint', '1 passed, 1 failed']],
    ['the build fails', { Build: false }, undefined, false, ['Failed: Build', '0 passed, 1 failed']],
    ['a suite is skipped', { Tests: true }, [file('passed', 'skipped', 'skipped')], false, [SKIPPED, '0 passed, 0 failed']],
    [
      'a suite is skipped in CI', { Tests: true }, [file('passed', 'skipped')], true,
      [SKIPPED, 'Failed: the panel: no suite may be skipped here', '0 passed, 1 failed'],
    ],
  ])('when %s', (_, steps, testResults, skipsFail, lines) => {
    expect(summarize(steps, testResults && { testResults }, { skipsFail })).toEqual({ lines, ok: lines.at(-1)!.endsWith(' 0 failed') });
  });
});
