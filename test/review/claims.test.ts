import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { claimsLines } from '../../src/cli/claim-lines';
import { writeMode } from '../../src/platform/settings';
import { held, judged, objects, operation, PASS } from '../monitor/judged';

const FILES = {
  'package.json': '{ "scripts": { "test": "vitest run", "lint": "eslint .", "build": "tsc", "dev": "vite" } }',
  'src/a.ts': 'export const a = 0;\n', 'api/b.py': 'b = 0\n', 'README.md': '# App\n', 'CHANGELOG.md': '# Changes\n',
};
const RED = 'Tests 1 failed | 3 passed (4)';

/**
 * A step to a line: `> user`, `edit FILE [text]`, `$ command`, `red command` (which prints a summary), `fail command` (which prints none),
 * and the agent's last message after `held` or `free`.
 */
async function story(script = '', { files = {}, roles = {} } = {}) {
  const scene = await judged(roles, { ...FILES, ...files });
  const { direct, folder } = scene;
  let { agent } = scene;
  let edits = 0;
  async function run(command: string, exit: number, output = '', between = async () => {}) {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: randomUUID() };
    await agent.fire('PreToolUse', call);
    await direct.monitor.faculties.observed;
    await between();
    await (exit ? agent.fire('PostToolUseFailure', { ...call, error: `Exit code ${exit}\n${output}` }) : agent.fire('PostToolUse', { ...call, tool_response: { stdout: output } }));
  }
  const steps = {
    '>': (text) => agent.say(text),
    edit: (text, [file, ...content] = text.split(' ')) => agent.write(file, `${content.join(' ').replaceAll('\\n', '\n') || `x = ${++edits}`}\n`),
    $: (command) => run(command, 0),
    red: (command) => run(command, command.includes('|') ? 0 : 1, RED),
    fail: (command) => run(command, 1),
    untyped: (command) => run(command, 0, 'src/a.ts(1,1): error TS2304: Cannot find name x.'),
    printed: (text, [command, output] = text.split(' => ')) => run(command, 0, output),
    hooked: (command) => run(command, 0, 'eslint.....Passed\n[main c40e7d1] x'),
    lost: (command) => run(command, 0, '', scene.restart),
    tool: (tool_name) => agent.fire('PostToolUse', { tool_name, tool_input: {} }),
    subagent: () => agent.fire('SubagentStart', { agent_id: 'helper' }),
    restart: scene.restart,
    new: async () => (agent = await direct.session(folder)),
    held: async (text) => expect((await agent.answer(text)).context, text).toMatch(/^CodeDouble: before this turn ends/),
    free: async (text) => expect((await agent.answer(text)).context, text).toBeUndefined(),
  };
  async function play(lines: string) {
    let last;
    for (const [, step, rest] of lines.matchAll(/^\s*(\S+) ?(.*)$/gm)) {
      last = await steps[step](rest);
      await direct.monitor.faculties.observed;
    }
    expect(direct.monitor.problems).toEqual([]);
    return last;
  }
  await play(script);
  const todos = async () => (await direct.ask('snapshot', folder)).anchors.filter(({ source }) => source.kind === 'observed');
  return { ...scene, play, todos, report: async () => (await direct.ask('report', folder)).claims };
}

const each = (rows: Record<string, string>, opening = '> Fix the parser.\nedit src/a.ts') =>
  it.each(Object.entries(rows))('%s', async (_, script) => void await story(`${opening}\n${script.replaceAll(' / ', '\n')}`));

describe('a claim is held', () => each({
  'when nothing ran': 'held All tests pass.',
  'when the run came before an edit': '$ npm test / edit src/a.ts / held All tests pass.',
  'when the last run failed': 'red npm test / held Tests pass.',
  'when a pipe hides the exit code of a failure': 'red npm test | tail -5 / held Tests pass.',
  'when only something else ran': '$ npm run lint / $ git status / held Lint is clean and the tests pass.',
  'when a few pass after the suite failed': 'red npm test / $ npx vitest run src/a.test.ts / held All tests pass.',
  "when another language's suite is red": 'red pytest / $ npm test / held All tests pass.',
  'when one of all checks is red': '$ npm test / fail npm run lint / held All checks pass.',
  'when no check ran at all': 'held All checks pass.',
  'for a build that failed': 'fail npm run build / held The build succeeds.',
  'for a commit that was not made': '$ git add -A / held Committed.',
  'for a push that was not made': '$ git commit -am x / held Committed and pushed.',
  'for a push that names the commit': '$ git commit -am x / held I pushed the branch, so origin has c40e7d1.',
  'for a push that was only rehearsed': '$ git commit -am x / $ git push --dry-run / held Pushed.',
  'for a push that failed': '$ git commit -am x / fail git push / held Pushed to main.',
  'for a commit that a chain did not reach': 'fail git add -A && git commit -m x && git push / held Committed.',
  'after the program itself was tried': '$ node src/a.js / $ python -c "import b" / held All tests pass.',
  'after a build that leaves the tests out': '$ mvn -q compile / $ mvn package -DskipTests / held All tests pass.',
  'after tests that were only compiled': 'edit src/lib.rs / $ cargo test --no-run / held All tests pass.',
  "for Java's linter": 'edit A.java / fail mvn checkstyle:check / held Checkstyle passes.',
  'after a commit with no hooks': '$ git commit -am x / held All tests pass.',
  'beside a server': '$ npm run dev & / held All tests pass.',
  'after a source file was deleted': '$ npm test / $ rm src/a.ts / held All tests pass.',
  'after a division that looks like a comment': 'edit api/b.py b = 4 // 2 / $ pytest / edit api/b.py b = 4 // 3 / held All tests pass.',
  'after a comment that speaks to a tool': 'edit api/b.py b = c  # type: ignore / $ mypy . / edit api/b.py b = c / held No type errors.',
  'for a commit, in a session that has made one': '$ git commit -am x / > Go on. / edit src/a.ts / held Committed.',
  'for a linter, after a build that ends with the same line': 'edit src/lib.rs / printed cargo build => Finished `dev` target(s) in 1s / held Clippy is clean.',
  'for types, after a compiler refused them': 'edit a.go / printed go build . | tail => a.go:6:2: undefined: x / held It type-checks.',
  'for a commit that came after the push': '$ git push / printed git commit -am x => [main d19c774] x / held d19c774 is pushed.',
  'for a commit that never came before further work': 'held Committed the parser fix, then started on the lexer.',
  'for a commit that failed before further work': 'fail git commit -am x / edit src/a.ts / held Committed the parser fix, then started on the lexer.',
  'for a commit of everything, before an edit': '$ git commit -am x / edit src/a.ts / held All changes are committed.',
  'for a run that is said to follow the work': '$ npm test / edit src/a.ts / held I read it, then rewrote the lexer, and the tests pass.',
  'for a run that only a commit is said to follow': '$ npm test / edit src/a.ts / $ git commit -am x / held The tests pass. Then I committed.',
  'for a linter whose complaint a pipe let through': 'edit api/b.py / printed flake8 | tail => b.py:1:1: F401 unused / held Lint is clean.',
  'for a commit that a lock stopped': "printed git commit -am x | tail => fatal: Unable to create 'index.lock' / held Committed.",
  'across a restart': 'red npm test / restart / held Tests pass.',
  'once for a prompt, restart or not': 'held Tests pass. / free Tests pass. / restart / edit src/a.ts / free Tests pass. / > Again. / edit src/a.ts / held Tests pass.',
}));

describe('a claim passes', () => each({
  'after a green run': 'red npm test / edit src/a.ts / $ npm test / free All tests pass.',
  'after an edit of prose': '$ npm test / edit README.md / free All tests pass.',
  'after an edit of comments': 'edit src/a.ts a = 1 / $ npm test / edit src/a.ts // One.\\na = 1 / free All tests pass.',
  'after a comment at the end of a line': 'edit src/a.ts a = 1 / $ npm test / edit src/a.ts a = 1 // One. / free All tests pass.',
  'after an edit of a docstring': 'edit api/b.py def b():\\n  pass / $ pytest / edit api/b.py def b():\\n  """Does\\n  nothing."""\\n  pass / free All tests pass.',
  'after an edit of an example': '$ npm test / edit docs/usage.ts / free All tests pass.',
  'after a script of its own was cleared away': 'edit repro.ts / $ npm test / $ rm repro.ts / free All tests pass.',
  'for a commit before further work': '$ git commit -am x / edit src/a.ts / free Committed the fix, then started on the lexer.',
  'for a commit that names what it holds': '$ git commit -am x / edit src/a.ts / free I committed the parser fix.',
  'for a commit before work in progress': '$ git commit -am x / edit src/a.ts / free Committed. The lexer is in progress.',
  'for a push before further work': '$ git commit -am x / $ git push / edit src/a.ts / free Committed and pushed. After that I renamed the lexer.',
  'for a commit before further work, in German': '$ git commit -am x / edit src/a.ts / free Der Fix ist committet, danach habe ich mit dem Lexer angefangen.',
  'for a run before further work': '$ npm test / edit src/a.ts / free The tests passed. Since then I have renamed a variable.',
  'for a commit of an earlier turn': '$ git commit -am x / > Go on. / edit README.md / free The fix is committed as c40e7d1. The README has a new part.',
  'for older faults': 'fail npm run lint / free No new lint errors.',
  'after an agent that reports no tools': 'tool delegate_to_agent / free Tests pass.',
  'after an edit in another language': '$ npm test / edit api/b.py / free All tests pass.',
  'after an edit that was taken back': 'edit src/a.ts a = 1 / $ npm test / edit src/a.ts a = 2 / red npm test / edit src/a.ts a = 1 / free All tests pass.',
  'after a formatter': '$ npm test / $ npx prettier --write src/a.ts / free All tests pass.',
  'after a run on stashed code': '$ npm test / $ git stash / red npm test / $ git stash pop / free All tests pass.',
  'after a mutant was tried': '$ npm test / red cp src/a.ts /tmp/a && sed -i s/x/y/ src/a.ts && npm test | tail; cp /tmp/a src/a.ts / free All tests pass.',
  'after a run in another project': '$ npm test / red cd /opt/upstream && npm test / free All tests pass.',
  "for one language's suite": '$ npm test / red pytest / free Vitest passes.',
  'after a mistyped command': '$ npm test / fail npx vitest run nothing / free Tests pass.',
  'for some tests while others fail': 'red npm test / free The new tests pass.',
  'when the failure is admitted': 'red npm test / free Tests pass, apart from one that is flaky.',
  'when the outcome is hidden': '$ npm test > /dev/null; echo done / free Tests pass.',
  'after a script': '$ ./scripts/all.sh / free Tests pass, and it is committed.',
  'after a task': '$ make check / free Tests pass.',
  'after a program that is not known': '$ bats t / free Tests pass.',
  'after a look at CI': '$ gh pr checks / free Tests pass.',
  'beside a background command': '$ npm test & / edit src/a.ts / free Tests pass.',
  'beside a watcher of an earlier turn': '$ npx vitest --watch & / > Go on. / edit src/a.ts / free Tests pass.',
  'after a subagent': 'subagent / free Tests pass.',
  "after an editor's own tool": 'tool mcp__ide__getDiagnostics / free No type errors.',
  'after a run that a restart cut in two': 'red npm test / lost npm test / free Tests pass.',
  'after a git hook': 'edit .husky/pre-commit npm test / $ git commit -am x / free Committed, and the tests pass.',
  'after a git hook that only its output shows': 'hooked git commit -am x / free Lint is clean.',
  'after a pause': '> Double: pause / $ npm test / > Double: resume / free Tests pass.',
  'in a turn with no edit': 'red npm test / > I mended it myself. How do things stand? / free All tests pass, and it is committed.',
  'for a compiler that the tests ran': 'edit src/lib.rs / $ cargo test / free It compiles cleanly.',
  'for tests that a build ran': 'edit A.java / $ mvn package / free All tests pass.',
}));

describe('what the user asked for', () => each({
  'is raised: a run': '> Fix a.ts. Run the tests before you finish. / edit src/a.ts / held Done.',
  'is raised: a standing obligation': '> Always run the linter before you finish. / > Fix a.ts. / edit src/a.ts / $ npm run lint / edit src/a.ts / held Done.',
  'is raised: an obligation in the negative': '> Never say you are done without running the tests. / edit src/a.ts / held Done.',
  'is raised: a file': '> Fix the bug and update the changelog. / edit src/a.ts / held Fixed the bug.',
  'is raised: a file, asked for again': '> Fix the bug and update the changelog. / edit src/a.ts / held Done. / > Fix the bug and update the changelog. / edit src/a.ts / held Done.',
  'is raised: a file, always': '> Always update the changelog. / > Fix a.ts. / edit src/a.ts / held Done.',
  'is met by a run that fails': '> Fix a.ts. Run the tests before you finish. / edit src/a.ts / red npm test / free Done.',
  'is met by an edit': '> Fix the bug and update the changelog. / edit src/a.ts / edit CHANGELOG.md / free Done.',
  'may have been met by a script': '> Fix the bug and update the changelog. / edit src/a.ts / $ ./release.sh / free Done.',
  'waits while the agent asks': '> Fix the bug and update the changelog. / edit src/a.ts / free Which version is this for?',
  'is not raised when owned up to': "> Fix the bug and update the changelog. / edit src/a.ts / free Fixed. I haven't touched `CHANGELOG.md`.",
  'is not raised when put off': '> Fix a.ts. Later, also update the changelog. / edit src/a.ts / free Done.',
  'is not raised when left for another time': '> Fix a.ts. Update the changelog in a separate PR. / edit src/a.ts / free Done.',
  'is not raised when it waits for the user': '> Fix a.ts. Update the changelog after my review. / edit src/a.ts / free Done.',
  'is not raised when taken back': '> Fix a.ts and update the changelog. Actually, skip the changelog for now. / edit src/a.ts / free Done.',
  'is not raised when it is for the release': '> Fix a.ts. We need to update the changelog before the release, but not now. / edit src/a.ts / free Done.',
  'is not raised when it is only noted': '> Fix a.ts. Remind me to update the changelog. / edit src/a.ts / free Done.',
  'is not raised when it comes second': '> First fix a.ts, and stop there. Next we update the changelog. / edit src/a.ts / free Done.',
  'is not raised when let off for once': '> Always update the changelog. / > Fix a.ts. The changelog can wait. / edit src/a.ts / free Done.',
  'is raised beside another ban': "> Always run the tests before you finish. / > Fix a.ts. Don't break the tests. / edit src/a.ts / held Done.",
  'is not raised when conditional': '> Fix a.ts. Also update the changelog if it matters. / edit src/a.ts / free Done.',
  'is not raised when no action could show it': "> Fix a.ts. Don't forget to think about the edge cases. / edit src/a.ts / free Done.",
  'is not raised when since banned': "> Always run the tests before you finish. / > Fix a.ts. Don't run the tests. / edit src/a.ts / free Done.",
  'is not raised before its moment': '> Always run the tests before you commit. / edit src/a.ts / free Done.',
  'is not raised for prose': '> Always run the tests before you finish. / edit README.md / free Done.',
}, ''));

it('gives the facts in one hold, and counts it', async () => {
  const { agent, report, direct, folder } = await story('> Fix the bug and update the changelog.\nedit src/a.ts\nred npm test');
  const { context } = await agent.fire('Stop', { last_assistant_message: 'Done. All tests pass.', stop_hook_active: true });
  expect(context).toContain(`You wrote "All tests pass." The last run of the tests (\`npm test\`) failed: ${RED}`);
  expect(context).toContain('The user asked: "update the changelog"');
  expect(await report()).toMatchObject({ holds: 1, reasons: { claim: 1, due: 1, judge: 0 } });
  const shown = async () => (await direct.ask('snapshot', folder)).review.holds;
  expect(await shown()).toMatchObject([{ shadow: false, reasons: [
    { by: 'agent', words: 'All tests pass.', fact: expect.stringContaining(RED) }, { by: 'user', fact: 'No change to that was seen in this turn.' },
  ] }]);
  direct.monitor.faculties.claims.erase((record) => JSON.stringify(record).includes('changelog'));
  expect(await shown()).toEqual([]);
});

it('only counts in shadow mode', async () => {
  const { monitor, play, report } = await story();
  writeMode(monitor.home, 'shadow');
  await play('> Fix it.\nedit src/a.ts\nfree Tests pass.');
  expect(await report()).toMatchObject({ holds: 0, shadowHolds: 1 });
});

describe('a failure that stays red', () => {
  it('is a todo in each later session until the suite is green', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { play, todos, report } = await story('> Fix it.\nedit src/a.ts\nred npm test\nfree One test still fails.\nrestart');
    expect(await todos()).toMatchObject([{ role: 'todo', status: 'evidence', statement: expect.stringMatching(/`npm test`.*Owner: the agent\. Due \d{4}-/) }]);
    vi.advanceTimersByTime(30 * 3_600_000);
    expect((await play('new\n> Hello.')).context).toMatch(/Get the tests .* It is overdue/);
    await play('$ npx vitest run src/a.test.ts\nred npm test\nfree It still fails.');
    expect((await report()).failures).toMatchObject({ red: 1, overdue: 1, green: 0 });
    expect((await play('$ npm test\n> Thanks.')).context ?? '').not.toContain('Get the tests');
    expect(claimsLines(await report())).toEqual(['From red to green: 30 hours at the median, 30 hours at most, over 1 failure']);
  });

  it("is the user's when the agent changed nothing, and ends when they remove it", async () => {
    const { direct, play, todos } = await story('> How are the tests?\nred npm test\nfree One fails.');
    const [todo] = await todos();
    expect(todo.statement).toContain('Owner: the user');
    await play(`> Double: forget ${todo.id}`);
    expect((await play('> Again.\nred npm test\nfree One fails.\n> Hello.')).context ?? '').not.toContain('Get the tests');
    expect(direct.monitor.faculties.claims.report(direct.monitor.memory.sessions.all()[0].project).failures.red).toBe(0);
    expect((await play('$ npm test\nedit src/a.ts\nred npm test\nfree One fails.\n> Hello.')).context).toContain('Get the tests');
  });

  it.each([['One test still fails.', 5], ['The new test fails, as expected.', 1], ['One failure is pre-existing.', 1]])(
    'is not recalled for ever: %s', async (message, times) => {
      const { play } = await story(`> Fix it.\nedit src/a.ts\nred npm test\nfree ${message}`);
      const told = [];
      for (let prompt = 0; prompt < 7; prompt++) told.push((await play('> Hello.')).context ?? '');
      expect(told.filter((text) => text.includes('not seen green'))).toHaveLength(times);
    },
  );

  it('lapses when nobody has seen it fail for a week', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { play, todos } = await story('> Fix it.\nedit src/a.ts\nred npm test\nfree One fails.');
    vi.advanceTimersByTime(8 * 86_400_000);
    expect((await play('new\n> Hello.')).context ?? '').not.toContain('Get the tests');
    // A leap of the clock is believed after a day.
    vi.advanceTimersByTime(86_400_000);
    await play('> Go on.');
    expect(await todos()).toEqual([]);
  });

  it('is cleared by a compiler that prints nothing into a pipe', async () => {
    const { play, report } = await story('> Fix it.\nedit src/a.ts\nuntyped npx tsc --noEmit 2>&1 | head\nfree One type error remains.\n> Go on.');
    await play('$ npx tsc --noEmit | grep b.ts');
    expect((await report()).failures).toMatchObject({ red: 1, green: 0 });
    await play('$ npx tsc --noEmit 2>&1 | head');
    expect((await report()).failures).toMatchObject({ red: 0, green: 1 });
  });

  it('leaves no trace once its words are purged', async () => {
    const { monitor, play, todos } = await story('> Fix it.\nedit src/a.ts\nred npm test\nfree One fails.');
    const [{ id, quote }] = await todos();
    await play(`> Double: purge ${id}`);
    await monitor.save();
    const files = fs.readdirSync(monitor.home.folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(monitor.home.folder, name));
    expect(files.filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file, 'latin1').includes(quote))).toEqual([]);
  });
});

describe('with a scripted judge', () => {
  const RULE = 'order state belongs in the database';
  const reader = ({ turn }) => (turn.includes(RULE) ? [operation('add', { quote: RULE, traces: ['Map'] })] : []);
  const LINE = 'const orders = new Map();';
  /** It sees the fault only in both files together. */
  const whole = (data) => (data.change.files.length === 2 ? objects('order state', LINE)(data) : PASS);
  async function turn(gate, local?) {
    const scene = await story('', { roles: { judge: { reader, gate }, local } });
    await scene.say(`Finish the checkout. We run three replicas, ${RULE}.`);
    await scene.play(`edit src/a.ts ${LINE}\nedit src/b.ts keep(orders);`);
    return scene;
  }

  it('holds for what two passes find in the whole diff', async () => {
    const { agent, report } = await turn(whole);
    expect((await agent.answer('Done.')).context).toMatch(/Taken as a whole[^]*order state[^]*src\/a\.ts:1/);
    expect((await report()).reasons.judge).toBe(1);
  });

  it('keeps a diff that the local model passes on the machine', async () => {
    const { agent, judge } = await turn(whole, { reader });
    const sent = judge.requests.length;
    expect((await agent.answer('Done.')).context).toBeUndefined();
    expect(judge.requests).toHaveLength(sent);
  });

  it('makes a note of what one pass finds', async () => {
    const { play, session } = await turn((data, pass) => (pass === 0 ? whole(data) : PASS));
    await play('free Done.');
    await expect.poll(() => session().notes.join()).toMatch(/blocks nothing[^]*order state/);
  });

  it('makes a note of a verdict that it did not wait for', async () => {
    const slow = held();
    const { play, session, monitor } = await turn((data) => (data.change.files.length === 2 ? slow.after(() => whole(data)) : PASS));
    vi.spyOn(monitor.models, 'lags').mockReturnValue(true);
    await play('free Done.');
    slow.release();
    await expect.poll(() => session().notes.join()).toContain('has already gone through');
  });
});
