// What runners print at the end. A summary tells the outcome where a pipe hides the exit code, or the agent gives none.
import { stripVTControlCharacters } from 'node:util';
import type { Subject } from './subject';

const TAIL = 20_000;
const LINE = 300;

/** Each pattern is tried on one line at a time. `red` is tried first. */
const RUNNERS: Record<string, { subjects: Subject[]; red?: RegExp; green?: RegExp }> = {
  'node:test, bun': { subjects: ['test'], red: /^[#ℹ] fail [1-9]|^[1-9]\d* fail$/, green: /^[#ℹ] fail 0$|^0 fail$/ },
  'vitest, jest': { subjects: ['test'], red: /^(Tests|Test Files|Test Suites):? +[1-9]\d* failed/, green: /^(Test Files|Test Suites):? +(\d+ skipped, )?\d+ passed/ },
  mocha: { subjects: ['test'], red: /^[1-9]\d* failing$/, green: /^\d+ passing \(/ },
  pytest: {
    subjects: ['test'], red: /^(=+ )?(\d+ \w+, )*[1-9]\d* (failed|errors?)(, \d+ \w+)* in [\d.]+s|^FAILED \S+::/,
    green: /^(=+ )?\d+ passed(, \d+ \w+)* in [\d.]+s/,
  },
  unittest: { subjects: ['test'], red: /^FAILED \((failures|errors)=/, green: /^OK( \((skipped|expected failures)=.*\))?$/ },
  'go test': { subjects: ['test'], red: /^FAIL($|\s)|^--- FAIL: /, green: /^ok\s+\S+\s+([\d.]+s|\(cached\))|^PASS$/ },
  'cargo test': { subjects: ['test'], red: /^test result: FAILED|^error: (test failed|\d+ targets? failed)/, green: /^test result: ok\./ },
  'cargo test, unbuilt': { subjects: ['test'], red: /^error: could not compile / },
  nextest: { subjects: ['test'], red: /^Summary \[.*\] .* [1-9]\d* failed/, green: /^Summary \[.*\] \d+ tests? run: \d+ passed/ },
  surefire: {
    subjects: ['test'], red: /^(\[\w+\] )?Tests run: \d+, Failures: ([1-9]|\d+, Errors: [1-9])/, green: /^(\[\w+\] )?Tests run: \d+, Failures: 0, Errors: 0/,
  },
  'gradle test': { subjects: ['test'], red: /^\d+ tests? completed, [1-9]\d* failed|^> Task \S*:test FAILED/ },
  'maven, gradle': { subjects: ['build'], red: /^(\[INFO\] )?BUILD FAIL(URE|ED)/, green: /^(\[INFO\] )?BUILD SUCCESS/ },
  tsc: { subjects: ['typecheck', 'build'], red: /(^|[ :])error TS\d+:|^Found [1-9]\d* errors? in (the same file|\S+:\d+|\d+ files\.)/ },
  mypy: { subjects: ['typecheck'], red: /^Found \d+ errors? in \d+ files? \(/, green: /^Success: no issues found/ },
  pyright: { subjects: ['typecheck'], red: /^[1-9]\d* errors?, \d+ warnings?, \d+ informations?/, green: /^0 errors, \d+ warnings?, \d+ informations?/ },
  eslint: { subjects: ['lint'], red: /^✖ \d+ problems? \([1-9]/, green: /^✖ \d+ problems? \(0 errors/ },
  ruff: { subjects: ['lint'], red: /^Found \d+ errors?( \(\d+ fixed, [1-9]\d* remaining\))?\.$/, green: /^All checks passed!$|^Found \d+ errors? \(\d+ fixed, 0 remaining\)/ },
  'golangci-lint': { subjects: ['lint'], red: /^[1-9]\d* issues:$/, green: /^0 issues\.$/ },
  oxlint: { subjects: ['lint'], red: /^Found \d+ warnings? and [1-9]\d* errors?\.$/, green: /^Found \d+ warnings? and 0 errors\.$/ },
  pylint: { subjects: ['lint'], red: /^Your code has been rated at .* below fail-under/, green: /^Your code has been rated at 10\.00\/10/ },
  rubocop: { subjects: ['lint'], red: /^\d+ files? inspected, [1-9]\d* offenses? detected(?!.* corrected)/, green: /^\d+ files? inspected, no offenses/ },
  cargo: { subjects: ['build', 'typecheck', 'lint'], red: /^error: could not compile /, green: /^Finished .* target\(s\) in / },
  'go build': { subjects: ['build', 'typecheck', 'lint'], red: /^(vet: )?\S+\.go:\d+:\d+: / },
  bundlers: { subjects: ['build'], red: /^(error during build:|Failed to compile\.|✗ Build failed in)/, green: /^✓ (built in|Compiled successfully)/ },
  'git commit': {
    subjects: ['commit'], green: /^\[[^\]]+ [\da-f]{7,}\] /,
    red: /^(no changes added|nothing added|Aborting commit|husky - .*(failed|exited)|error: gpg failed|fatal: (unable to auto-detect|Unable to create|cannot lock ref|empty ident|failed to write commit))/,
  },
  'git push': {
    subjects: ['push'], green: /^(\+ )?[\da-f]{7,}\.{2,3}[\da-f]{7,} +\S+ -> |^\* \[new branch\]|^Everything up-to-date/,
    red: /^error: failed to push|^! \[(remote )?rejected\]|^fatal: (.* has no upstream|No configured push|Authentication|unable to access|Could not read)/,
  },
};

/** One complaint that fails its check, for runners that print no summary and for a summary that `head` has cut off. A warning is none. */
const LINTERS = [
  // Flake8, Ruff and markdownlint; Pylint's errors; ShellCheck.
  /^\S+:\d+(:\d+)?:? (error )?([A-Z]{1,4}\d{3,4}[ /]|[EF]\d{4}: )|^[A-Z]{1,4}\d{3,4} \[\*\] |^\^-*[-^] SC\d{4}\b/,
  // ESLint, Stylelint, Biome, Oxlint and Clippy.
  /^\d+:\d+ +(error|✖) |^lint ━|^x [\w-]+\([\w/-]+\): |^= note: `(-D \S+` implied by|#\[deny\()/,
];
/** Compilers, mypy and Pyright write alike, and so do some linters. */
const COMPILER = /^\S+:\d+(:\d+)?(:| -) (fatal )?error: |^error\[E\d+\]: /;
/** What a task runner says of a task that failed, whatever it ran. */
const TASK_FAILED = /^(make: \*\*\* \[.*\] Error \d+$|npm (error|ERR!) Lifecycle script |ELIFECYCLE\s|error Command failed with exit code|error: (script ".*" exited|Recipe .* failed))/;

const lastLinesOf = (output: string): string[] => stripVTControlCharacters(output.slice(-TAIL)).split(/[\r\n]+/).map((each) => each.trim().slice(0, LINE));

/** The first line that shows a failure, where there is no summary. `isAlone`: the command ran no other task. */
export function complaintIn(output: string, subject: Subject, isAlone: boolean): string | undefined {
  const patterns = [...(subject === 'lint' ? LINTERS : []), ...(isAlone ? [TASK_FAILED] : []), ...(isAlone && subject !== 'test' ? [COMPILER] : [])];
  return lastLinesOf(output).find((line) => patterns.some((pattern) => pattern.test(line)));
}

export interface Summary {
  red: boolean;
  line: string;
}

/** The last word on each subject. */
export function summariesIn(output: string): Map<Subject, Summary> {
  const summaries = new Map<Subject, Summary>();
  const said = new Map<string, boolean>();
  const runners = Object.entries(RUNNERS);
  for (const line of lastLinesOf(output)) {
    for (const [name, { subjects, red, green }] of runners) {
      const isRed = red?.test(line) === true;
      // Go prints a line for each package, so a green one says nothing of those before it.
      if (!isRed && (!green?.test(line) || (name === 'go test' && said.get(name)))) continue;
      said.set(name, isRed);
      for (const subject of subjects) summaries.set(subject, { red: isRed, line });
    }
  }
  return summaries;
}
