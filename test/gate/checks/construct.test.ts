import { expect, it } from 'vitest';
import { type Construct, CONSTRUCTS, find } from '../../../src/gate/checks/construct';
import { change, edit, move, run, tester } from '../code/tester';

/** The problem, uses on the last line of each text, and near misses. */
const CASES: Record<Construct, [what: string, sentBack: string[], allowed: string[]]> = {
  'any-type': ['the any type',
    ['a.ts: const f = (x: any) => x;', 'a.tsx: let a = b as any', 'a.ts: type A = Record<string, any>', 'a.py: def f(x: dict[str, Any]): ...',
      'a.go: var m map[string]interface{}', 'a.go: func f(x any) {}', 'a.vue: <template/>\n<script lang="ts">\nlet a: any</script>',
      'a.ts:   get(x: any) {'],
    ['a.ts: expect.any(String); const any = 1; // x: any', 'a.tsx: const a = <p>Pick: any one</p>', 'a.py: ok = any(xs)',
      'a.go: func f[T any](x T) {}', 'a.md: x: any']],
  'type-assertion': ['a type assertion', ['a.ts: f(x as User)', 'a.ts: const a = <User>x;', 'a.go: func f() { s := x.(string) }'],
    ['a.ts: const a = [1] as const', "a.ts: import { a as b } from 'c'; export * as d from 'e'", 'a.go: func f() { switch x.(type) {} }']],
  'non-null-assertion': ['a non-null assertion', ['a.ts: user!.name', 'a.kt: val n = user!!.name', 'a.swift: let n = user!.name'],
    ['a.ts: if (a !== b && !c) d()', 'a.tsx: <p>Hi!</p>']],
  'type-annotation': ['a type annotation', ['a.py: def f(x: int): ...', 'a.ts: let a: string'], ['a.py: d = {"a": int}']],
  'enum': ['an enum', ['a.ts: export enum Color { Red }', 'a.py: class C(str, Enum): ...'], ["a.ts: z.enum(['a'])"]],
  'var': ['a var declaration', ['a.js: for (var i = 0;;) {}', 'a.html: <p>x</p>\n<script>var a = 1</script>'],
    ['a.js: const variant = 1', 'a.css: a { color: var(--a) }', 'a.go: var a = 1', 'a.jsx: const a = <p>a var is old</p>',
      'a.js: a = `${b(`var c`)} var d`', 'a.js: /var a/.test(b)', 'a.ts: declare global { interface A {}\nvar a: A }']],
  'class': ['a class', ['a.ts: export class A {}', 'a.py: class A: ...'], ['a.jsx: <a class="b" />', 'a.java: f(A.class );']],
  'class-component': ['a class component', ['a.jsx: class A extends React.Component {}'], ['a.ts: class A extends Error {}']],
  'inheritance': ['inheritance', ['a.ts: class A extends B {}', 'a.py: class A(B): ...', 'a.cs: class A : Base {}'],
    ['a.ts: class A extends Error {}\ninterface B extends C {}', 'a.py: class A(Protocol): ...', 'a.cs: class A : IStore {}']],
  'default-export': ['a default export', ['a.ts: export default function f() {}', 'a.js: export { f as default }'],
    ["a.ts: export { default as A } from './a'", 'vite.config.ts: export default {}']],
  're-export': ['a re-export', ["index.ts: export * from './a'", "index.ts: export { a } from './a'"], ['a.ts: export { a }']],
  'require': ['a require call', ["a.js: const a = require('a')"], ["a.js: schema.require('a')"]],
  'wildcard-import': ['a wildcard import', ['A.java: import java.util.*;', 'a.py: from a import *', 'a.rs: use a::b::*;'],
    ['A.java: import java.util.Map;', 'a.rs: use super::*;']],
  'relative-import': ['a relative import', ['a.py: from .b import c', "a.ts: import a from '../a'"], ["a.ts: import a from '@/a'"]],
  'inline-import': ['an import inside a function', ['a.py: def f():\n    import os', "a.js: function f() { require('a') }"],
    ['a.py: if TYPE_CHECKING:\n    import os\nfrom a import b']],
  'loose-equality': ['a loose comparison', ['a.js: a == b', 'a.php: <?php $a != $b;'], ['a.js: a === b || a !== c || a <= d', 'a.py: a == b']],
  'ternary': ['a ternary', ['a.ts: a ? b : c', 'a.py: a = b if c else d'], ['a.ts: function f(a?: number) { return a?.b ?? c }']],
  'nested-ternary': ['a nested ternary', ['a.ts: a ? b : (c ? d : e)'], ['a.ts: f(a ? b : c, d ? e : g)']],
  'then-chain': ['a .then chain', ['a.js: f()\n  .then(g)'], ['a.js: await f(); // then g']],
  'async': ['async code', ['a.py: async def f(): ...', 'a.js: f(async () => 1)'], ['a.js: f({ async: true })']],
  'lambda': ['an anonymous function', ['a.py: f(lambda x: x)', 'a.js: f((x) => x)'], ['a.ts: type F = (x: number) => void']],
  'loop': ['a loop', ['a.py: for a in b: c()', 'a.js: while (a) b()'], ['a.py: c = [a for a in b]', "a.js: Symbol.for('a')"]],
  'recursion': ['recursion', ['a.py: def f(n):\n    return f(n - 1)', 'a.js: const f = (n) => f(n - 1)', 'a.ts: class A { f() { this.f() } }',
    'a.c: int f(int n) { return f(n); }'],
    ['a.py: class A:\n    def open(self):\n        open(self.p); self.db.open()', 'A.java: class A { int f() { return f(1); } }',
      'a.js: function f() {}\nf()']],
  'regex': ['a regular expression', ['a.js: s.replace(/a+/, b)', "a.py: re.match('a', s)"], ["a.js: a / b / c + '/d/'"]],
  'goto': ['a goto', ['a.c: goto done;'], ["a.ts: page.goto('/')"]],
  'global': ['global state', ['a.py: def f():\n    global n', 'a.js: window.cache = {}'], ['a.js: window.location = a']],
  'eval': ['eval', ['a.js: eval(a)', 'a.py: exec(a)'], ['a.py: ast.literal_eval(a); model.eval()']],
  'print': ['a print statement', ['a.ts: console.log(a)', 'a.py: print(a)', 'a.go: fmt.Println(a)', 'a.rs: dbg!(a);', 'a.rb: puts a',
    'A.java: System.out.println(a);', 'a.kt: println(a)'],
    ["a.ts: console.error(a); log.info('console.log(a)')", 'a.py: blueprint(a); print(e, file=sys.stderr)', 'a.go: fmt.Sprintf(a)',
      'a.c: snprintf(a);', 'a.rs: eprintln!("a");']],
  'sleep': ['a sleep', ['a.py: time.sleep(1)', 'a.ts: await page.waitForTimeout(5)', 'a.js: await new Promise((r) => setTimeout(r, 5))',
    'a.sh: sleep 5'], ['a.js: setTimeout(() => abort(), 5)']],
  'try-catch': ['a try block', ['a.js: try { a() } catch { b() }', 'a.py: try: a()\nexcept E: b()'], ['a.js: try { a() } finally { b() }']],
  'bare-except': ['a bare except', ['a.py: try: a()\nexcept:'], ['a.py: try: a()\nexcept OSError: b()']],
  'broad-except': ['a catch-all handler', ['a.py: except Exception as e:', 'A.java: catch (Exception e) {'],
    ['A.java: catch (IOException e) {']],
  'empty-catch': ['a handler that swallows the error', ['a.js: try { a() } catch (e) { «report(e)→/* no */» }', 'a.py: except E: pass',
    'a.js: f().catch(() => {})'], ['a.js: try { a() } catch (e) { b(e) }']],
  'ignored-error': ['an ignored error', ['a.go: \tv, _ := strconv.Atoi(s)', 'a.go: \t_ = f.Close()', 'a.rs: let _ = fs::remove_file(p);'],
    ['a.go: for i, _ := range f(a) {}\n_, err := f()\nv, _ := x.(T)']],
  'throw': ['a throw', ['a.ts: throw new Error()', 'a.py: raise E()'], ['a.py: r.raise_for_status()']],
  'unsafe': ['unsafe code', ['a.rs: unsafe { f() }'], ['a.rs: #![forbid(unsafe_code)]']],
  'unwrap': ['an unwrap', ["a.rs: fn f<'a>(a: &'a A) { a.b().unwrap(); }"],
    ['a.rs: a.unwrap_or(1); a.expect("b");', 'a.rs: #[cfg(test)]\nmod tests { fn f() { a.unwrap(); } }']],
  'panic': ['a panic', ['a.go: panic(err)', 'a.rs: panic!("a")'], ['a.go: return errors.New("panic(")']],
  'comment': ['a comment', ['a.js: a() // why', 'a.py: # why', 'a.sql: -- why', 'a.tsx: <a>{/* why */}</a>', 'a.html: <!-- why -->'],
    ["a.js: a('https://b.c', 'docs/**/*.md')", 'a.sh: #!/bin/sh\necho $# ${#a}', 'a.ts: // @ts-expect-error',
      'a.js: «// why\n→»a()\n«→// why\n»b()', 'a.jsx: <a>see // this</a>', 'a.md: # Title', 'a.css: a { b: url(//c.d/e) }',
      'a.go: //go:embed a']],
  'docstring': ['a doc comment', ['a.py: def f():\n    """Does."""', 'a.ts: /** Does. */'],
    ['a.py: q = """a"""\nf(\n    """b"""\n)', 'a.ts: // Does.']],
  'todo-comment': ['a TODO comment', ['a.py: # TODO: later'], ["a.js: add('TODO') // the todo list"]],
  'suppression': ['a suppressed warning', ['a.ts: // @ts-ignore', 'a.py: a()  # type: ignore', 'a.rs: #[allow(dead_code)]',
    'a.go: a() //nolint:errcheck'], ['a.ts: // needs no @ts-ignore']],
  'emoji': ['an emoji', ['a.md: Done ✅', "a.js: a('🚀')"], ['a.md: © 2020 → #1 ✓']],
  'em-dash': ['an em dash', ['a.md: a — b'], ['a.md: 1–2 - 3']],
  'semicolon': ['a semicolon', ['a.js: a();'], ['a.js: for (;;) a(";")', 'a.c: a();']],
  'tab-indent': ['a line indented with tabs', ['a.py: if a:\n\tb()'], ['Makefile: a:\n\tb', 'a.go: \ta()']],
  'inline-style': ['an inline style', ['a.jsx: <a style={{ b: 1 }} />', 'a.html: <a style="b: 1">'],
    ["a.jsx: <a format={{ style: 'currency' }} />", 'a.html: <p>use style="a"</p>', 'a.tsx: <a style={{ b: «1→2» }} />']],
  'important': ['!important', ['a.css: a { b: c !important }', 'a.vue: <style>a { b: c !important }</style>'],
    ['a.js: if (!important) a()', 'a.css: /* !important */']],
  'color-literal': ['a hard-coded colour', ['a.css: a { color: #fff }', 'a.scss: a { b: rgba(0, 0, 0, 0.5); }',
    'a.tsx: <a className="bg-[#16a34a]" />', "a.jsx: <a style={{ color: '#f00' }} />"],
    ['a.tsx: <a href="#add" action="#join" title="see #123" />', 'a.css: :root { --go: #16a34a; }\na:hover #add { b: rgb(var(--c)) }',
      "src/theme.ts: export const go = '#16a34a'"]],
  'px-unit': ['a size in px', ['a.css: a { margin: 12px }'], ['a.css: a { margin: 1rem 0px }', 'a.tsx: <a className="px-4" />']],
  'raw-html': ['raw HTML', ['a.js: a.innerHTML = b', 'a.vue: <a v-html="b" />'], ["a.js: b = a.innerHTML; a.innerHTML = ''"]],
  'select-star': ['SELECT *', ['a.sql: SELECT * FROM a', "a.py: run('select u.* from u')", 'a.go: q := `SELECT * FROM a`'],
    ['a.sql: SELECT COUNT(*), a * 2 FROM a WHERE EXISTS (SELECT * FROM b) -- select * from', "a.js: warn('never select * from a')"]],
  'raw-sql': ['raw SQL', ["a.py: run('SELECT a FROM b')", 'a.ts: db.query(`delete from a where b = 1`)'],
    ["a.ts: t('Select one from the list')"]],
  'sql-interpolation': ['a query built from strings', ['a.py: run(f"SELECT a FROM b WHERE c = {d}")',
    'a.js: run(`SELECT a FROM b WHERE c = ${d}`)', 'A.java: run("SELECT a FROM b WHERE c = " + d);'],
    ['a.py: run("SELECT a FROM b WHERE c = %s", (d,))', 'a.js: sql`SELECT a FROM b WHERE c = ${d}`',
      'A.java: run("SELECT a FROM b " + "WHERE c = ?");']],
  'destructive-sql': ['a statement that destroys data',
    ['a.sql: ALTER TABLE a DROP COLUMN b;', 'a.sql: DELETE FROM a;', "a.py: op.drop_column('a', 'b')"],
    ['a.sql: DELETE FROM a WHERE b = 1; DROP INDEX c;', "a.py: def downgrade():\n    op.drop_column('a', 'b')"]],
  'old-formatting': ['old-style string formatting', ["a.py: '%s' % a", "a.py: '{}'.format(a)"], ["a.py: log.info('%s', a % 2)"]],
  'secret-literal': ['a hard-coded secret', ["a.py: API_KEY = 'q8Zr2LmP0x'", "a.js: connect('postgres://app:s3cr3tpw@db/app')"],
    ["a.py: API_KEY = os.environ['API_KEY']\ntoken = 'access_token'\npassword = ''"]],
  'url-literal': ['a hard-coded URL', ["a.js: fetch('https://api.example.com')"],
    ['a.jsx: <svg xmlns="http://www.w3.org/2000/svg" /> // https://example.com']],
  'mock': ['a mock', ["a.test.ts: vi.mock('a')", "test_a.py: @patch('a.b')", 'a_spec.rb: allow(a).to receive(:b)',
    'ATest.java: @Mock Store store;', 'a_test.go: c := gomock.NewController(t)'],
    ["a_spec.rb: it 'allows double quantities' do\nend", "test_a.py: client.patch('/a')"]],
  'latest-tag': ['an image tagged latest', ['Dockerfile: FROM node:latest', 'compose.yml: image: redis:latest'], ['Dockerfile: FROM node:22 # not node:latest']],
  'snapshot-test': ['a snapshot assertion', ['a.test.ts: expect(a).toMatchInlineSnapshot()'], ['a.test.ts: expect(snapshot).toBe(a)']],
};

for (const construct of CONSTRUCTS) {
  const [what, sentBack, allowed] = CASES[construct];
  tester(find, { kind: 'construct', construct }, { problem: `adds ${what}`, sentBack: sentBack.map((text) => [text, text.split('\n').length]),
    allowed });
}

const anyType = { kind: 'construct', construct: 'any-type' } as const;
const methods = (from: number): string => Array.from({ length: 300 }, (_, index) => `  m${from + index}(a: any) {\n    return \`\n}\`;\n  }\n`)
  .join('');

tester(find, anyType, {
  problem: 'adds the any type',
  sentBack: [
    ['a.ts: let a: any;\n«→let b: any;\n»let c: any;', 2],
    [`a.ts: class A {\n${methods(0)}  f(a: «string→any») {}\n${methods(300)}}\n`, 1202],
  ],
  allowed: [
    'a.ts: function f(«a→b»: any) {}',
    'a.ts: «→if (b) {\n  »let a: any;«→\n}»',
    `a.ts: class A {\n${methods(0)}  «f→g»(a: any) {}\n${methods(300)}}\n`,
    [change('a.ts', 'let a: any;\nb();', 'b();'), change('b.ts', '', 'let a: any;')],
    move('a.ts', 'b.ts', 'let a: any;', 'let b: any;'),
    move('a.ts', 'b.ts', 'let a: any;').slice(1),
    [change('a.ts', 'a();', undefined)],
    [change('minified.ts', '', 'f(a as any);'.repeat(5000))],
  ],
});

tester(find, { kind: 'construct', construct: 'inline-import' }, {
  problem: 'adds an import inside a function',
  sentBack: [[`a.py: def f(\n    a,\n):\n${'    b()\n'.repeat(200)}«→    import os\n»${'    b()\n'.repeat(200)}`, 204]],
});

it('names the construct, the file and the line', async () => {
  expect(await run(find, anyType, [edit('src/a.ts', 'f();\n  let a: «string→any»;\n')]))
    .toMatchObject([{ name: 'any-type', path: 'src/a.ts', line: 2, excerpt: 'let a: any;' }]);
});

tester(find, { kind: 'construct', construct: 'mock', near: ['db', 'database'] }, {
  problem: 'adds a mock',
  sentBack: [["a.test.ts: vi.mock('../db')", 1], ["a.test.ts: vi.mock(\n  './userDatabase',\n)", 1]],
  allowed: ["a.test.ts: vi.mock('../feedback')", "a.test.ts: vi.mock('../mail');\nconst db = open();"],
});
