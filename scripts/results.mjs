/**
 * The closing lines of `npm test`.
 * @param steps whether each step, such as ESLint, passed, by its name
 * @param report vitest's JSON report, if it wrote one
 */
export function summarize(steps, report, { skipsFail }) {
  const files = report?.testResults ?? [];
  const tests = files.flatMap((file) => file.assertionResults);
  const skipped = new Set(tests.filter(({ status }) => !['passed', 'failed'].includes(status)).map((test) => test.ancestorTitles[0] ?? test.title));
  const failures = [
    ...tests.filter(({ status }) => status === 'failed').map(({ fullName }) => fullName),
    // A file that could not load, or whose set-up threw, fails without a failed test.
    ...files.filter((file) => file.status === 'failed' && file.assertionResults.every(({ status }) => status !== 'failed')).map(({ name }) => name),
  ];
  const explained = failures.length > 0;
  failures.push(...Object.keys(steps).filter((name) => !steps[name] && !(name === 'Tests' && explained)));
  if (skipsFail) failures.push(...[...skipped].map((suite) => `${suite}: no suite may be skipped here`));
  const passed = tests.filter(({ status }) => status === 'passed').length;
  return {
    ok: failures.length === 0,
    lines: [
      ...[...skipped].map((suite) => `Skipped: ${suite}`),
      ...failures.map((name) => `Failed: ${name}`),
      `${passed} passed, ${failures.length} failed`,
    ],
  };
}
