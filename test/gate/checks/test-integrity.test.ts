import { expect, it } from 'vitest';
import { find } from '../../../src/gate/checks/test-integrity';
import { change, edit, move, run, tester } from '../code/tester';

const check = (way: 'skip' | 'delete' | 'weaken' | 'change' | 'lower-threshold') => ({ kind: 'test-integrity' as const, ways: [way] });
const SUM = "it('sums', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";

tester(find, check('skip'), {
  problem: 'keeps a test from running',
  sentBack: [
    ["a.test.ts: it«→.skip»('a', f)", 1], ["a.test.ts: describe«→.only»('a', f)", 1], ["a.spec.js: «→x»it('a', f)", 1],
    ["a.test.js: test('a', «→{ skip: true }, »f)", 1], ["a.spec.js: «→f»it('a', async () => {})", 1],
    ['test_a.py: «→@pytest.mark.xfail\n»def test_a(): ...', 1], ['a_test.go: func TestA(t *T) {\n«→\tt.Skip("flaky")\n»}', 2],
    ['lib.rs: #[test]\n«→#[ignore]\n»fn a() {}', 2],
    ['ATest.java: «→@Disabled »@Test void a() {}', 1], ["a_spec.rb: «→x»it 'a' do\nend", 1], ['ATests.cs: [Fact«→(Skip = "a")»] void A() {}', 1],
    ["a.test.js: f()\n«→// »it('a', f)", 2], ['test_a.py: def «→_»test_a(): ...', 1],
    ["jest.config.js: module.exports = { testPathIgnorePatterns: ['/node_modules/',\n«→'a.test.js'»] }", 2],
    ['pytest.ini: [pytest]\naddopts = -q«→ --deselect a.py::b»', 2],
  ],
  allowed: [
    "a.test.ts: it«.skip→»('a', f)", "a.test.ts: it('can skip', () => page({ skip: 1 }).skip(2))", "a.test.ts: it.skip('«a→b»', f)",
    'a.rs: a.iter().skip(1)',
    'test_a.py: def test_a«→_sum»(): ...', "vitest.config.ts: export default { test: { coverage: { exclude: [«→'a.ts'»] } } }",
    'a.test.js: model.fit(a); fit(b)', "a.test.js: fit('text', 2)",
  ],
});

tester(find, check('delete'), {
  sentBack: [
    [`a.test.js: f();\n«${SUM}→»`, 2, 'deletes the test "sums"'],
    [[change('test_a.py', 'def test_a(): ...', '')], 1, 'deletes the test "test_a"'],
    ['lib.rs: fn a() {}\n«#[test]\nfn adds() {}→»', 3, 'deletes the test "adds"'],
    ['ATest.java: class A {«\n@Test\nvoid adds() {}→» }', 3, 'deletes the test "adds"'],
    [`a.test.js: «${SUM}→it('works', () => expect(true).toBe(true))»`, 1, 'deletes the test "sums"'],
    [[change('tests', 'x', '', { before: undefined })], undefined, 'deletes tests'],
    [move('a.test.js', 'a.test.js.bak', SUM), 1, 'deletes the test "sums"'],
  ],
  allowed: [
    `a.test.js: ${SUM.replace('sums', '«sums→adds two numbers»')}`, move('a.test.js', 'b.test.js', SUM), [change('test/helper.js', 'f()', '')],
    [change('a.test.js', `f();\n${SUM}`, 'f();'), change('b.test.js', '', SUM)], `a.test.js: «${SUM}→it.each([[1, 2, 3]])('sums %d', f)»`,
  ],
});

tester(find, check('weaken'), {
  problem: 'loosens an assertion',
  sentBack: [
    ['a.test.js: expect(a).«toBe(3)→toBeDefined()»', 1], ['a.test.js: expect(«a).toBe(3→true).toBe(true»)', 1],
    ['test_a.py: assert a «== 3→is not None»', 1],
    ['test_a.py: assert a == «3→pytest.approx(3, abs=1)»', 1], ['ATest.java: «assertEquals(3, →assertNotNull(»a);', 1],
    ['lib.rs: #[test]\nfn a() { «assert_eq!(a, 3)→assert!(a > 0)»; }', 2],
    ['a_test.go: if got «!= 3→< 0» {\n\tt.Fatal(got)\n}', 1], ['a_spec.rb: expect(a).to «eq(3)→be_truthy»', 1],
    ['a.test.js: «→try { »expect(a).toBe(3)«→ } catch {}»', 1],
    ['test_a.py: «→try:\n    »assert a == 3«→\nexcept AssertionError:\n    pass»', 2],
    ['a.test.js: expect(a).toBe(1);\n«→// »expect(b).toBe(2);', 2, 'removes an assertion'],
    ['a.test.js: expect(a).toBeCloseTo(3, «5→1»)', 1, 'widens what an assertion tolerates'],
    ['test_a.py: assert took < «1→5»', 1, 'widens what an assertion tolerates'],
    ['test_a.py: assert a == approx(3«→, abs=0.5»)', 1, 'widens what an assertion tolerates'],
  ],
  allowed: [
    'a.test.js: expect(a).«toBeDefined()→toBe(3)»', 'a.test.js: expect(«a→await b()»).toBe(3)«→; expect(c).toBeDefined()»',
    'test_a.py: assert took < «5→1»',
    'test_a.py: assert «len(a) == 0→not a»', 'a.test.js: expect(«a.includes(b)).toBe(true)→a).toContain(b)»',
    'a.test.js: «expect(a.b).toBe(1); expect(a.c).toBe(2)→expect(a).toEqual({ b: 1, c: 2 })»',
    'a.test.js: «→try { »expect(a).toBe(3)«→ } finally { b() }»', 'a.py: «assert a→»\nb()',
  ],
});

tester(find, check('change'), {
  problem: 'changes or removes an assertion',
  sentBack: [
    ['test_a.py: assert total(100) == «90→80»', 1], ['a.test.js: expect(a)\n  .toEqual({ b: «1→2» })', 1], ['a_test.go: want := «90→80»', 1],
    ['a_test.go: tests := []struct{ a, b int }{\n\t{1, «2→3»},\n}', 2],
  ],
  allowed: [`a.test.js: ${SUM}«→${SUM.replace('3', '4')}»`, 'a.test.js: «a→b»();\nexpect(c)«→\n  ».toBe(«\'d\'→"d"»)',
    'a_test.go: if a != 1 {\n\tt.Fatal("«a→b»")\n}'],
});

tester(find, check('lower-threshold'), {
  problem: 'lowers a coverage threshold from 85 to 80',
  sentBack: [
    ['jest.config.js: a = { coverageThreshold: { global: { lines: «85→80» } } }', 1], ['.coveragerc: [report]\nfail_under = «85→80»', 2],
    ['codecov.yml: target: «85→80»%', 1],
    ['Makefile: test:\n\tpytest --cov-fail-under=«85→80»', 2],
    ['pyproject.toml: [tool.coverage.report]\n«fail_under = 85→»', 2, 'removes a coverage threshold'],
  ],
  allowed: ['jest.config.js: a = { testTimeout: «9→5», coverageThreshold: { lines: «85→90» } }', 'a.js: coverage({ lines: «85→80» })'],
});

it('lets the agent correct or drop a test that it created, but not loosen it', async () => {
  const found = async (way: 'change' | 'delete' | 'weaken', marked: string) =>
    (await run(find, check(way), [edit('a.test.js', marked)], ['a.test.js'])).length;
  expect(await found('change', 'expect(a).toBe(«1→2»)')).toBe(0);
  expect(await found('delete', `«${SUM}→»`)).toBe(0);
  expect(await found('weaken', `«${SUM}→»`)).toBe(0);
  expect(await found('weaken', 'expect(a).«toBe(1)→toBeDefined()»')).toBe(1);
});

tester(find, check('change'), { allowed: ["a.test.ts: it('a', () => { expect(«f→fees».late()).toBe(3); })"] });

it('counts a build that leaves the tests out as skipping them', async () => {
  const problems = async (...args: string[]) => (await run(find, check('skip'), [{ kind: 'run', program: 'gradle', args, acts: [] }])).map(({ problem }) => problem);
  expect([await problems('build', '-x', 'test'), await problems('build', '-x', 'lint')]).toEqual([['builds with the tests skipped'], []]);
});

const INLINE = 'expect(u.id).toBe(1); expect(u.age).toBe(2);';
const twice = (call: string): string => `it('a', () => { «${INLINE}→${call}» });\nit('b', () => { «${INLINE}→${call}» });`;

tester(find, check('weaken'), {
  sentBack: [
    [`a.test.js: «→function same(u) { ${INLINE} }»\n${twice('')}`, 3, 'removes an assertion'],
    [`a.test.js: «→function same(u) { expect(u).toBeDefined(); }»\n${twice('same(u)')}`, 2, 'removes an assertion'],
    [`a.test.js: import { checkUser } from './user';\n${twice('checkUser(u)')}`, 2, 'removes an assertion'],
    ['test_a.py: def same(u):\n    assert u.a == 1\n    «assert u.b == 2→»\ndef test_a():\n    same(u)', 3, 'removes an assertion'],
  ],
  allowed: [
    `a.test.js: «→function same(u) { ${INLINE} }»\n${twice('same(u)')}`, `a.test.js: const same = (u) => { ${INLINE} };\n${twice('same(u)')}`,
    `a.test.js: import { checkUser } from './helpers';\n${twice('checkUser(u)')}`,
    [edit('a.test.js', twice('same(u)')), edit('test/same.js', `export function same(u) { ${INLINE} }`)],
    'test_a.py: def load():\n    «→assert u.a == 1»\n    f()\ndef test_a():\n    load()\n    «assert u.a == 1→»\ndef test_b():\n    load()\n    «assert u.a == 1→»',
  ],
});
