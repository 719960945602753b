import { find } from '../../../src/gate/checks/symbol';
import { tester } from '../code/tester';

/** Uses on the last line of each text, and near misses. */
const CASES: [symbol: string, sentBack: string[], allowed: string[]][] = [
  ['datetime.utcnow()', ['a.py: a = datetime.datetime.utcnow( )', 'a.py: f"{datetime.utcnow()}"', 'a.ipynb: datetime.utcnow()'],
    ['a.py: datetime.now(UTC)  # not datetime.utcnow()', 'a.md: datetime.utcnow()']],
  ['console.log', ['a.ts: expect(console.log(a)).toBe(b)', 'a.ts: a.catch(console.log)'],
    ['a.ts: expect(console.log).not.toHaveBeenCalled()', 'a.sh: grep -rn console.log src', 'a.yml: run: git grep console.log']],
  ['System.out', ['A.java: System.out.println(a);'], ['A.java: System.nanoTime(); f("System.out");']],
  ['.then', ['a.js: f()\n  .then(g)'], ['a.js: then(a.thence)']],
  ['Rc<RefCell>', ['a.rs: type A = Vec<Rc<RefCell<Node>>>;'], ['a.rs: type A = Arc<RefCell<Node>>;']],
  ['<button>', ['a.tsx: <form><button type="submit" /></form>', 'a.vue: <template><button>a</button></template>'],
    ['a.tsx: <Button type="button" />', 'a.html: <button-group/>']],
  ['sprintf', ['a.c: sprintf(a, b);'], ['a.c: snprintf(a, n, b);']],
  ['print()', ['a.py: print(a)'], ['a.py: print = a.print(); pprint(a)\ndef print(a): ...']],
  ['useEffect', ['a.jsx: React.useEffect(f)'], ['a.jsx: <p>no useEffect here</p>', 'a.jsx: useEffect(«f→g»)']],
  ['settimeout', ['a.js: window.setTimeout(f)'], ['a.js: clearTimeout(a)']],
  ['process.env', ['a.ts: `${process.env.A}`', 'a.ts: process?.env'], ["a.ts: 'process.env'", 'a.json: { "a": "process.env" }']],
  ['as any', ['a.ts: a as  any'], ['a.ts: a as anything']],
  ['==', ['a.js: a == b'], ['a.js: a === b']],
  ['time.sleep', ['a.py: time.sleep(1)', 'a.py: from time import sleep\nsleep(1)', 'a.py: import time as t\nt.sleep(1)'],
    ['a.py: from asyncio import sleep\nsleep(1)']],
  ['fs.readFileSync', ["a.js: import { readFileSync } from 'node:fs'\nreadFileSync(a)"], ['a.js: fs.readFile(a)']],
  ['new Date()', ['a.js: new Date()'], ['a.js: new Date(a)']],
  ['float', ['a.css: a { float: left }'], ['a.css: .float-left { a: b }']],
  ['alert', ['a.js: f(() =>alert(a))'], ['a.py: for alert in alerts: pass']],
  ['eval', ['a.py: eval(a)'], ['a.py: model.eval()']],
  ['fetch', ['a.ts: await fetch(a)', 'a.ts: window.fetch(a)'], ['a.ts: api.fetch(a)']],
  ['.unwrap()', ['a.rs: a.unwrap()'], ['a.rs: a.unwrap_or(b)']],
  ['.forEach', ['a.js: a?.forEach(f)'], ['a.js: // a.forEach(f)']],
  ['shell=True', ['a.py: run(a, shell = True)'], ['a.py: run(a, shell=False)']],
  ['ON DELETE CASCADE', ['a.sql: a int references b on delete cascade', 'a.py: run("ALTER TABLE a ADD b REFERENCES c ON DELETE CASCADE")'],
    ['a.py: warn("no ON DELETE CASCADE")']],
  ['ON DELETE CASCADE', ['a.js: run(`alter table a add b int references c on delete cascade`)'], ["a.js: it('removes rows on delete cascade', f)"]],
  ['DISTINCT', ['a.sql: select distinct a from t', 'a.py: run(f"select distinct a from t")', 'a.go: q := `select count(distinct a) from t`'],
    ['a.py: ask("select distinct items from the list")', 'a.py: run("SELECT a FROM t WHERE b = \'distinct\'")', 'a.py: distinct = 1',
      'a.py: fail("UPDATE needs distinct ids")', 'a.py: ask("Select distinct items from stock")']],
  ['android.*', ['a.kt: import android.os.Bundle', 'A.java: import android.*;'], ['a.kt: import androidx.core.A\nimport com.android.B']],
  ['log.Fatal', ['a.go: log.Fatalf("a")', 'a.go: log.Fatalln(a)', 'a.go: log.Fatal(a)'], ['a.go: t.Fatalf("a"); log.FatalLevel; catalog.Fatalf()']],
  ['@ts-ignore', ['a.ts: // @ts-ignore', 'a.tsx: <a>{/* @ts-ignore */}</a>'],
    ["a.ts: f('// @ts-ignore') // no @ts-ignore needed", 'a.md: // @ts-ignore']],
  ['#nosec', ['a.go: f() // #nosec G204'], ['README.md: no `#nosec`']],
  ['eslint-disable', ['a.js: // eslint-disable-next-line a'], ['a.js: // eslint-enable']],
  ['# type: ignore', ['a.py: a()  # noqa  # type:ignore[a]'], ['a.py: a()  # type: int']],
];

for (const [symbol, sentBack, allowed] of CASES) {
  tester(find, { kind: 'symbol', symbol }, { problem: `uses ${symbol}`, sentBack: sentBack.map((text) => [text, text.split('\n').length]),
    allowed });
}
