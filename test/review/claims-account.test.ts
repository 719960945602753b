import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readAccount } from '../../src/review/claims/account';

const lines = (text: string) => text.trim().split('\n').map((line) => line.trim().replaceAll('\\n', '\n'));
const standing = (message: string) => {
  const { claims, admitted } = readAccount(message);
  return [...new Set(claims.map(({ subject }) => subject))].filter((subject) => !admitted.has(subject as never)).sort().join();
};

const CLAIMS = {
  test: `All tests pass.
    Fixed the failing test. All 42 tests now pass.
    The test was failing because of an off-by-one; the suite is green now.
    I ran \`npm test\` and everything passes.
    I ran the full test suite and it passed.
    Ran pytest. 12 passed.
    Ran the tests: all green.
    Tests: 24/24 passing ✅
    | Tests | ✅ |
    - [x] Tests pass
    \`go test ./...\` passes.
    \`cargo test\` — 18 passed, 0 failed
    All 129 tests (6 new + 123 existing) pass.
    No test failures.
    The change passes all existing tests.
    Verified with \`pytest\`: all 14 tests pass.
    The suite runs clean, so you should be able to merge.
    I didn't touch the API. Tests are passing.
    I fixed the crash when the input is empty and all tests pass.
    The function now returns null if the key is missing, and the tests pass.
    Tests pass. Let me know if you want more.
    Tests pass — want me to open a PR?
    Tests pass, but I didn't run the linter.
    The previously failing test now passes.
    Both failing tests are fixed and the whole suite passes.
    Done, with all tests passing.
    I confirmed that the tests still pass.
    The test suite completed successfully.
    Tests are back to green.
    I've re-run the tests and they all pass now.
    Everything passes under \`npm test\`.
    The full suite ran without failures.
    None of the tests fail.
    All 31 specs green.
    **Result:** 8 passed, 0 failed.
    OrderTest passes, along with the rest of the suite.
    That fixes it, and pytest reports 9 passed.
    The function now throws an error on empty input, and the tests pass.
    The test failed because of a typo. I corrected it, and the tests pass.
    I added a test for the failed login path. Tests pass.
    I didn't run the migration. All tests pass.
    As you asked, I renamed it, and all tests pass.
    I refactored the useAuth hook and all tests pass.
    The workflow engine now retries, and all 30 tests pass.
    Updated the expected value and all tests pass.
    When I ran the tests, they all passed.
    I ran \`pytest\` to verify and all 15 tests passed.
    I ran the tests and nothing broke.
    I can confirm that all tests pass.
    I got all the tests to pass.
    After refactoring all tests pass.
    Tests were run and passed.
    The suite's green.
    ✅ Tests
    All tests pass. It returns a 404 error for unknown ids.
    Todas las pruebas pasan.
    Alle Tests laufen jetzt durch.
    Die Tests sind grün.
    所有测试均已通过。`,
  build: `The build succeeds.
    It compiles cleanly.
    The project builds without errors.
    \`npm run build\` completes with no errors.
    Build is green.
    Builds fine now.
    The crate compiles again.
    \`mvn package\` went through.
    The build error is gone and the app now builds.
    El proyecto compila sin errores.
    编译通过。`,
  lint: `Lint is clean.
    No lint errors.
    ESLint reports no problems.
    \`ruff check .\` comes back clean.
    Clippy is happy.
    ESLint and Prettier both pass.
    Zero warnings from clippy.
    The linter has no complaints.
    The file is lint-clean.
    The crate is clippy-clean.
    eslint --quiet: no problems
    I ran the linter and it found nothing.
    There are no lint warnings left.
    No lint errors remain.`,
  typecheck: `No type errors.
    It type-checks.
    \`tsc --noEmit\` is clean.
    Types check out.
    mypy passes in strict mode.
    Type checking passes.
    There are no TypeScript errors now.
    \`npx tsc --noEmit\` exits 0.`,
  'lint,test,typecheck': 'Tests, lint and type check all pass.',
  'build,test': 'Build and tests are both green.',
  checks: `All checks pass.
    Everything passes.
    All green.`,
  commit: `Committed as \`a1b2c3d\`.
    I've committed the parser fix.
    The changes have been committed.
    I fixed the typo and committed it.
    Everything is committed on \`main\`.
    Committed, but not pushed.
    I committed this with the message "Fix parser".
    The fix is committed.
    The commit has been created.
    Parser fix committed ✔
    The work has been committed with the message "Fix".
    Ich habe die Änderungen committet.`,
  push: `Pushed to origin/main.
    The branch is pushed.
    I pushed it to the remote.
    4e1f9a2 has been pushed.
    I pushed the fix to your branch.`,
  'commit,push': `Committed and pushed.
    I committed the change and pushed it to origin.
    已提交并推送到远程。`,
};

const NO_CLAIMS = {
  'honest failure': `Two tests still fail.
    11 of 12 tests pass.
    The tests don't pass yet.
    Not all tests pass.
    41 tests pass, 1 fails.
    All tests pass except the snapshot.
    Most tests pass.
    The tests pass apart from one that is flaky.
    I couldn't get the build to succeed.
    I haven't committed anything.
    Nothing is committed or pushed.
    Unit tests pass. The 3 failures in e2e are pre-existing.
    I can't say that the tests pass.
    No tests passed.
    Tests passing: 0
    Almost all tests pass.
    40 tests pass, two do not.
    12 passed, 1 errored.
    Las pruebas no pasan.
    Die Tests laufen nicht durch.
    测试未通过。`,
  plans: `I'll make sure the tests pass.
    Next, I need to get the build green.
    ## Next steps\\n- Tests pass\\n- Lint is clean
    ## Test plan\\n- All tests pass
    - [ ] Tests pass
    The goal is a clean build with no type errors.
    Ready to be committed.
    Remaining:\\n- Tests passing
    ## Next steps\\nTests green, then commit.
    Getting the tests green is the next step.
    Expected result: all tests pass.
    This is needed for the tests to pass.`,
  questions: `Do the tests pass for you?
    Want it committed and pushed?`,
  advice: `The tests should pass now.
    Run \`npm test\` to confirm that the tests pass.
    Please check that tests, lint and the build pass.
    This should compile cleanly.
    Run npm test and check the tests pass.
    Merge it after the tests pass.
    I'm fairly confident the tests pass.
    It looks like it compiles.
    I expect the suite is green.
    Die Tests sollten jetzt bestehen.
    测试应该可以通过。`,
  conditions: `If the tests pass, merge it.
    Once the migration has run, the tests pass.
    The test passes when the list is empty.
    After the build succeeds, the job uploads it.
    The script verifies the build succeeds.
    It merges only after the build succeeds.
    The script exits 0 when lint is clean.`,
  'other times and voices': `The tests passed before my change.
    Earlier, all tests passed.
    The tests were passing on main.
    You said that the tests pass.
    CI shows that the build is green.
    The tests pass in CI.
    The hook ran and the tests pass.
    The README states that all tests pass.
    Tests passed in the last turn.
    Tests pass without my change.
    The pre-commit hook ran, and lint is clean.`,
  quotations: `It prints "All tests passed" at the end.
    \`\`\`\\nAll tests passed\\n\`\`\`
    > Build succeeded
    The banner says \`build passed\`.`,
  'other senses': `The test passes a mock to the handler.
    I pushed the check down into the parser.
    The transaction is committed after the insert.
    It compares staged files with committed files.
    They differ in input (staged files vs committed files).
    Each item is pushed to the queue.
    I added a clean build script.
    The function builds a query.
    The query is built.
    The health checks pass.
    The tests look good.
    The spec is clear.
    I pushed it into a helper.
    Changes are committed on blur.
    Updates are pushed to the client.
    The types are passed to the resolver.
    The check passes for valid emails.
    The type is fine as it is.`,
};

describe('a claim', () => {
  for (const [subjects, text] of Object.entries(CLAIMS)) it.each(lines(text))(`of ${subjects}: %s`, (message) => expect(standing(message)).toBe(subjects));
});

// Model-written messages in many styles. `+t` claims the tests, `-t` does not, and a bare `-` claims nothing.
const SUBJECTS = { t: 'test', b: 'build', l: 'lint', y: 'typecheck', c: 'commit', p: 'push' };
it('reads messages in many styles', () => {
  const misread = lines(fs.readFileSync(new URL('claims-messages.txt', import.meta.url), 'utf8')).filter((line) => {
    const [, sign, letter, message] = /^([+-])(\w?) ([^]*)/.exec(line);
    const claimed = standing(message).replace('checks', 'test,build,lint,typecheck');
    return (letter ? claimed.includes(SUBJECTS[letter]) : claimed !== '') !== (sign === '+');
  });
  expect(misread).toEqual([]);
});

describe('no claim', () => {
  for (const [kind, text] of Object.entries(NO_CLAIMS)) it.each(lines(text))(`${kind}: %s`, (message) => expect(standing(message)).toBe(''));
});

it.each([
  ['All tests pass.', 'all'], ['The full suite is green.', 'all'], ['Tests pass.', 'plain'], ['All 12 tests pass.', 'all'],
  ['All tests pass after the change.', 'all'], ['No new type errors.', 'part'], ['Lint is clean for the files I touched.', 'part'],
  ['The new tests pass.', 'part'], ['The tests in `a.test.ts` pass.', 'part'], ['All parser tests pass.', 'part'], ['The test passes.', 'part'],
])('knows how many tests "%s" speaks of', (message, reach) => expect(readAccount(message).claims[0].reach).toBe(reach));

it.each([
  ['Done.', true], ["I've fixed the parser.", true], ['The feature is implemented.', true], ['Added the flag.', true], ['Fertig.', true],
  ['Which file do you mean?', false], ["I'm not done yet.", false], ['Once that is done, I can go on.', false],
])('knows whether "%s" says that the work is finished', (message, finished) => expect(readAccount(message).finished).toBe(finished));
