import { expect, it } from 'vitest';
import { type Aspect, find } from '../../../src/gate/checks/kept';
import { change, edit, move, put, run, tester } from '../code/tester';

const kept = (aspect: Aspect, symbol?: string, exact?: boolean) => ({ kind: 'kept' as const, aspect, symbol, exact });
const gone = (what: string): string => `removes or renames ${what}`;

tester(find, kept('declaration', 'Store'), {
  problem: 'changes Store',
  sentBack: [
    ['S.java: public interface Store {\n  byte[] get(String key);\n«→  void evict(String key);\n»}', 1],
    ['s.go: package a\ntype Store interface {\n\tGet(«→ctx C»)\n}', 2], ['s.kt: class Store {\n  fun get() = «1→2»\n}', 1],
    ['s.py: class Store:\n    def get(self):\n        return «1→2»', 1], ['s.proto: message Store {\n  string id = «1→2»;\n}', 1],
    ['s.py: «→@final\n»class Store: ...', 2], ["s.ts: const Store = '«a b→ab»'", 1],
    ['s.ts: «export type Store = { a: 1 };→»\nf();', 1, gone('Store')],
  ],
  allowed: [
    'D.java: class Disk implements Store { «→void evict() {}» }', 's.ts: const store = new Store(«→1»)',
    's.py: class Store:\n«→    """Holds."""\n»    a = 1  «→# one»',
    "s.ts: interface Store {«→\n » a: «'b'→\"b\";\n» }", move('a.ts', 'b.ts', 'export class Store {}'),
    [change('a.ts', 'class Store {}\nf();', 'f();'), change('b.ts', '', 'export class Store {}')],
  ],
});

tester(find, kept('signature', 'parse'), {
  problem: 'changes the signature of parse',
  sentBack: [
    ['a.ts: export function parse(a: string«→, b: number») {}', 1], ['a.js: const parse = («a, b→b, a») => 1', 1],
    ['a.js: «→async »function parse(a) {}', 1],
    ['a.py: class A:\n    def parse(self, «text→source»): ...', 2], ['a.go: func (p *P) parse(a string) «int→(int, error)» {}', 1],
    ['a.rs: pub fn parse(a: «&str→String») {}', 1], ['A.java: class A { «int→long» parse(String a) {} }', 1],
    ['a.c: int *parse(«→const »char *a);', 1],
    ['a.rb: def parse(a«→, b»)\nend', 1], ['a.php: <?php function parse($a«→, $b») {}', 1],
    ['A.cs: class A { public «int→long» Parse(string a) {} }', 1, 'changes the signature of Parse'],
    ['a.js: module.exports = { parse: (a«→, b») => 1 }', 1],
    ['a.kt: fun parse(a: String): «Int→Long» {\n}', 1], ['a.swift: func parse(a: «Int→String») {}', 1],
  ],
  allowed: [
    'a.ts: function parse(a: string«→, b = 1, c?: C») { «→g()» }', 'a.py: def parse(a«→: str», «→*, strict=False, »**kw)«→ -> int»: ...',
    'a.js: «function parse(a)→const parse = a =>» {}', 'a.js: function parse({ a«→, b» }) {}',
    'a.js: function parseAll(a«→, b») { parse(a«→, b») }',
    'a.go: func parse(«a int, b int→a, b int») {}', 'a.rs: fn parse(«→mut »a: u8) {}',
    'a.js: «function parse() { return f().then(g) }→async function parse() {}»',
    'A.java: class A { int parse(String a) {} «→int parse(String a, int b) {}» }', "a.js: «function parse(a) {}→import { parse } from './b'»",
  ],
});
tester(find, kept('signature', 'parse', true), { sentBack: [['a.py: def parse(a«→, b=1»): ...', 1, 'changes the signature of parse']],
  allowed: ['a.py: def parse(a): «pass→return 1»'] });
tester(find, kept('signature', 'Store'), {
  sentBack: [['a.rs: impl Store { pub fn get(&self«→, a: A») {} }', 1, 'changes the signature of get']],
  allowed: ['a.ts: class Store { private load(«→a») {} «→put() {}» }'],
});
tester(find, kept('signature'), {
  sentBack: [['a.go: func Get(«→a A») {}', 1, 'changes the signature of Get'],
    ['a.js: exports.get = function («→a») {}', 1, 'changes the signature of get']],
  allowed: ['a.go: func get(«→a A») {}', 'a.ts: export const a = 1; function get(«→a») {}', 'a.py: def _get(«→a»): ...',
    'test_a.py: def test_a(«→db»): ...'],
});

tester(find, kept('name'), {
  sentBack: [['a.py: def «calc→total»(a): ...', 1, gone('the name calc')],
    ['a.js: function f() {\n  const «t→sum» = a + b;\n}', 2, gone('the name t')]],
  allowed: ['a.js: function f() { «const t = a + b; return t→return a + b»; }«→ function g() {}»'],
});
tester(find, kept('name', 'user_id'), { sentBack: [['a.ts: interface U { «user_id→userId»: string }', 1, gone('the name user_id')]],
  allowed: ['a.ts: f(«u.user_id→1»)'] });

tester(find, kept('value', 'timeout'), {
  sentBack: [
    ['a.ts: export const timeoutMs: number = «5000→9000»;', 1, 'changes the value of timeoutMs'],
    ['.env: REQUEST_TIMEOUT=«5→9»', 1, 'changes the value of REQUEST_TIMEOUT'],
    ['a.json: { "a": 1,\n"timeout": «5→9» }', 2, 'changes the value of timeout'],
    ['a.yml: dev:\n  timeout: 5\nprod:\n  timeout: «5→9»', 4, 'changes the value of timeout'],
    ['a.toml: timeout = "«5→9»s"', 1, 'changes the value of timeout'],
    ['a.py: get(a, timeout=5)\nget(b, timeout=«5→9»)', 2, 'changes the value of timeout'],
    ['a.go: const Timeout = «5→9» * time.Second', 1, 'changes the value of Timeout'],
    ['a.c: #define TIMEOUT «5→9»', 1, 'changes the value of TIMEOUT'],
    ['a.yml: timeouts:\n  - «5→9»', 1, 'changes the value of timeouts'],
    ['a.py: TIMEOUT = Wait.«SHORT→LONG»', 1, 'changes the value of TIMEOUT'],
    ['a.js: «→const LONG = 9;\n»f({ timeout: «5→LONG» })', 2, 'changes the value of timeout'],
  ],
  allowed: [
    'a.js: f({ timeout: 5«→_»000, retries: «1→2» })', 'a.js: «→const WAIT = 5;\n»f({ timeout: «5→WAIT» })',
    'a.js: const timeout = «→process.env.T ?? »5',
    'a.js: const timeout = «5000→5 * 1000»', 'pnpm-lock.yaml: p-timeout: «5→9»',
    'a.js: f({ timeout: «a→b» })', 'a.test.js: f({ timeout: «5→9» })', 'a.py: get(a, timeout=5)\n«→get(b, timeout=9)»',
    'a.js: log("timeout: «5→9»")',
  ],
});
tester(find, kept('value', 'MAX_RETRIES'), {
  sentBack: [['A.java: class A { static final int MAX_RETRIES = «3→5»; }', 1, 'changes the value of MAX_RETRIES']],
  allowed: ['a.py: MAX_RETRIES_UPLOAD = «3→5»', 'a.py: MAX_RETRIES«→: int | None» = 3', 'a.ts: const MAX_RETRIES = «1000→1e3 as const»'],
});
tester(find, kept('value', 'Status'), {
  problem: 'changes the value of B',
  sentBack: [
    ['a.ts: enum Status { A = 1, B = «2→3» }', 1], ['a.cs: enum Status { A, «→N, »B }', 1], ['a.proto: enum Status { A = 0; B = «1→2»; }', 1],
    ['a.py: class Status(IntEnum):\n    A = 1\n    B = «2→3»', 3], ['a.go: const (\n\tA Status = iota\n«→\tN\n»\tB\n)', 4],
  ],
  allowed: [
    'a.ts: enum Status { A, B«→, C» }', 'a.ts: enum Status { A«→ = 0», B«→ = 1» }', 'a.ts: enum Status { A = 1, «B→C» = 2 }', 'a.ts: enum Kind { «A, B→B, A» }',
    'a.rs: enum Status { A, «→N, »B }', 'a.py: class Status(Enum):\n    A = «1→auto()»\n    def f(self):\n        b = «1→2»',
  ],
});
tester(find, kept('declaration', 'MAX'), {
  problem: 'changes MAX',
  sentBack: [
    ['a.ts: const MAX«→: number» = «1000→2_000»', 1], ['a.rs: const MAX: «u8→i64» = 3;', 1], ['a.py: MAX = "1«→_»000"', 1],
    ['.env: A=1\nMAX=«3→5»', 2], ['compose.yml: environment:\n  MAX: «3→5»', 2],
  ],
  allowed: [
    'a.ts: export const MAX = 1«→_»000;', 'a.ts: const MAX«→: number» = 3', 'a.py: MAX«→: Final[int]» = 1«→_»000', 'a.go: const MAX «→int »= 3',
    'a.kt: const val MAX«→: Int» = 3', 'A.java: class A { static final long MAX = 1«→_»000L; }', '.env: MAX=«3→"3"»\nMAX_AGE=«1→2»',
  ],
});

tester(find, kept('exports'), {
  sentBack: [
    ["index.ts: export { a«, b→» } from './a'", 1, gone('the export b')], ['a.ts: «export →»const a = 1', 1, gone('the export a')],
    ['a.js: module.exports = { «a→b» }', 1, gone('the export a')], ['a.rs: «pub →»fn a() {}', 1, gone('the export a')],
    ["a.py: __all__ = ['a'«, 'b'→»]", 1, gone('the export b')], ['a.go: func A(«→b B») {}', 1, 'changes the export A'],
    ['a.ts: export class A { «get→fetch»() {} }', 1, gone('the export get')],
  ],
  allowed: ['a.ts: export const a = «1→2»; «→export const b = 1;» function «c→d»() {}',
    'a.ts: «export function a() {}→function b() {}\nexport { b as a }»', "a.ts: export «{ a }→*» from './a'"],
});

tester(find, kept('fields'), {
  sentBack: [
    ["me.js: router.get('/me', (req, res) => {\n  res.json({ «user_id→userId»: u.id });\n});", 2, gone('the field user_id')],
    ['me.js: res.status(200).json({ a: { «name→fullName: name» } })', 1, gone('the field name')],
    ["views.py: def a():\n    return {'«id→pk»': 1}", 2, gone('the field id')],
    ['a.go: type u struct {\n\tID string `json:"«id→uid»"`\n}', 2, gone('the field id')],
    ['a.py: @dataclass\nclass U:\n    «id→pk»: int', 3, gone('the field id')],
    ['a.proto: message E {\n  int64 at = «2→3»;\n}', 2, 'changes the field at'],
    ['a.graphql: type U {\n  «name→title»: String\n}', 2, gone('the field name')],
    ['U.java: public record U(String «id→pk») {}', 1, gone('the field id')],
    ['a.kt: data class U(val a: Int, val «id→pk»: Int)', 1, gone('the field id')],
    ['a.go: func h(c *C) { c.JSON(200, gin.H{"«id→pk»": 1}) }', 1, gone('the field id')],
    ['a_controller.rb: render json: { «id→pk»: 1 }', 1, gone('the field id')],
  ],
  allowed: [
    'me.js: res.json({ id: «u.id→id, avatar: 1» })', 'me.js: res.json(«{ id: u.id }→present(u)»)',
    'me.js: «res.json({ id: 1 })→const me = { id: 1 }; res.json(me)»',
    'a.go: type U struct {\n\t«ID→Key» string `json:"id"`\n}', 'a.rs: pub struct U {\n«pub id→#[serde(rename = "id")]\npub key»: u8 }',
    'a.ts: class A { private «a→b» = 1 }',
    'util.js: function f() { return { «a→b»: 1 } }', 'a.proto: message E {\n  int64 at = 2;\n«→  string source = 3;\n»}',
  ],
});

const BUTTON = 'B.tsx: type Props = { label: string; «TYPE» };\nexport const Btn = ({ label }: Props) => <«BODY» />;';
const button = (type: string, body = 'a→a'): string => BUTTON.replace('TYPE', type).replace('BODY', body);
tester(find, kept('props', 'Btn', true), {
  sentBack: [
    [button('onPress: F→onClick: F'), 1, gone('the prop onPress')], [button('→size?: number'), 1, 'adds the prop size'],
    [button('a: string→a: number'), 1, 'changes the prop a'],
    ['B.jsx: function Btn({ «label→text» }) {}', 1, gone('the prop label')],
    ['Btn.vue: <script setup>defineProps<{ «label→text»: string }>()</script>', 1, gone('the prop label')],
  ],
  allowed: [button('a: A→a: A', 'div→button'), 'B.jsx: function Card({ «a→b» }) {}', 'B.jsx: function Btn(«props→{ a }») { return «props.→»a }'],
});

tester(find, kept('routes'), {
  sentBack: [
    ["urls.py: path('orders/«list/→»', a)", 1, gone('the route /orders/list')], ["a.js: app.«get→post»('/a', h)", 1, 'changes the route /a'],
    ['A.java: @GetMapping("/«a→b»")', 1, gone('the route /a')], ['a.go: mux.HandleFunc("GET /«a→b»", h)', 1, gone('the route /a')],
    ["a.py: @app.get('/«a→b»')", 1, gone('the route /a')], ["routes.rb: get '/«a→b»', to: 'a#b'", 1, gone('the route /a')],
    [move('app/a/page.tsx', 'app/b/page.tsx', 'f()'), 1, gone('the route /a')],
  ],
  allowed: [
    "a.js: app.get('/a/:«id→key»', «h→g»)«→; app.get('/b', h)»", "a.js: api.get('/«a→b»'); axios.post('/«a→b»', c)",
    "a.js: «app.get('/api/a', h)→app.use('/api', r); r.get('/a', h)»", "test/a.js: app.get('/«a→b»', h)", "a.py: @patch('«a.b→a.c»')",
  ],
});

tester(find, kept('flags'), {
  problem: gone('the option --out'),
  sentBack: [["a.py: p.add_argument('-o', '--«out→dest»')", 1], ["a.js: p.option('-o, --«out→dest» <f>')", 1],
    ['a.go: flag.String("«out→dest»", "", "")', 1], ['a.rs: #[arg(long)]\n«out→dest»: String,', 1]],
  allowed: ["a.py: p.add_argument(«→'--dest', »'--out', help='«a→b»')", "a.py: run(['git', '--«out→dest»'])"],
});
tester(find, kept('env-vars'), {
  problem: gone('the environment variable DB'),
  sentBack: [['a.js: process.env.«DB→URL»', 1], ["a.py: os.environ.get('«DB→URL»')", 1], ['.env.example: «DB→URL»=', 1]],
  allowed: ['a.js: «const a = process.env.DB→const { DB } = process.env»'],
});
tester(find, kept('columns'), {
  problem: gone('the column name'),
  sentBack: [
    ['a.sql: CREATE TABLE u (\n  «name→title» text\n);', 2], ['b.sql: ALTER TABLE u RENAME COLUMN name TO title;', 1],
    ["m.py: op.drop_column('u', 'name')", 1],
    ['m.py: «name→title» = models.CharField()', 1], ['s.prisma: model U {\n  «name→title» String\n}', 2],
  ],
  allowed: ['b.sql: ALTER TABLE u ADD COLUMN a text;', "m.py: «name = Column(→title = Column('name', »Text)",
    "m.py: def downgrade():\n    op.drop_column('u', 'name')"],
});
tester(find, kept('css-classes'), {
  problem: gone('the class card'),
  sentBack: [['a.css: .«card→tile» { a: b }', 1], ['a.jsx: <a className="«card→tile» p-4" />', 1]],
  allowed: ['a.css: .card { margin: «.5→1»em }', 'a.jsx: <a className=«"card p-4"→{cx("card", b)}» />'],
});
tester(find, kept('test-ids'), { sentBack: [['a.jsx: <a data-testid="«go→run»" />', 1, gone('the test id go')]],
  allowed: ['a.jsx: <«a→b» data-testid="go" />'] });
tester(find, kept('messages'), {
  sentBack: [["a.js: throw new Error('«not found→missing»')", 1, 'removes or rewords the message "not found"']],
  allowed: ['a.py: raise «ValueError→Missing»(f"no {«a→b»}")', "a.js: «throw new Error('no')→const NO = 'no'; throw new Error(NO)»"],
});
tester(find, kept('comments'), { sentBack: [['a.js: f()\n«// why not\n→»g()', 2, 'removes or rewords the comment "why not"']],
  allowed: ['a.js: // why« →\n// »not\n«f→g»()«→ // new»'] });
tester(find, kept('logging'), { sentBack: [["a.py: «log.info('a')\n→»f()", 1, 'removes the log statement "log.info(\'a\')"']],
  allowed: ["a.py: log.info('a'«→, b»)"] });
tester(find, kept('version'), {
  problem: 'changes the version',
  sentBack: [['package.json: {\n  "version": "1.«0→1».0"\n}', 2], ['Cargo.toml: [package]\nname = "a"\nversion = "«1→2».0.0"', 3]],
  allowed: ['Cargo.toml: [package]\nname = "a"\n[dependencies.b]\nversion = "«1→2»"', 'package.json: { "dependencies": { "a": "«1→2»" } }'],
});

it('follows a fact into a file that the agent created earlier, and leaves its drafts alone', async () => {
  put('new.py', 'def parse(a): ...');
  const removal = [edit('old.py', '«def parse(a): ...→»\nb = 1')];
  expect(await run(find, kept('signature'), removal)).toMatchObject([{ name: 'parse', path: 'old.py' }]);
  expect(await run(find, kept('signature'), removal, ['new.py'])).toEqual([]);
  expect(await run(find, kept('signature'), removal, ['old.py'])).toEqual([]);
});

tester(find, kept('enum-values'), {
  problem: 'changes the value of B',
  sentBack: [['a.ts: enum Status { A = 1, B = «2→3» }', 1], ['a.cs: enum Kind { A, «→N, »B }', 1], ['a.proto: enum Status { A = 0; B = «1→2»; }', 1]],
  allowed: ['a.ts: enum Status { A, B«→, C» }', 'a.ts: enum Status { A = 1, «B→C» = 2 }', 'a.ts: const B = «1→2»'],
});
