import { JS, JVM, type Language, PROGRAMS } from '../languages';
import { anyOf, inOrder } from '../patterns';
import type { Source } from '../source';
import { isTestFile } from '../test-files';
import { code, codeAndString, define, type Literal, strings, where } from './rows';

const QUERY = inOrder(
  /^[\w$@]{0,2}(?:["'`]{1,3}|<<\S{1,40}\s)[\s(]*/,
  anyOf(
    /SELECT\s[^;]{1,600}?\sFROM\s|INSERT\s+INTO\s|UPDATE\s+\S{1,80}\s+SET\s|DELETE\s+FROM\s/,
    /(?:CREATE|ALTER|DROP)\s+TABLE\s|WITH\s+\w{1,60}\s+AS\s*\(/,
  ),
);
const LOOSE_QUERY = new RegExp(QUERY, 'i');
const SELECT_STAR = inOrder(
  /(?<!\bexists ?\(\s{0,40})\bselect\s+(?:(?:distinct|top \d+)\s+)?/i,
  /(?:[\w.]{1,60},\s*){0,20}(?:\w{1,60}\.)?\*(?=\s*(?:,|from\b|["'`]|$))/i,
);
const DESTRUCTIVE = inOrder(
  /\b/i,
  anyOf(
    /drop\s+(?:table|column|database|schema)\b|truncate\s+(?:table\s+\w|[\w.]{1,80}\s*(?:;|cascade|restart|["'`]$))/i,
    /delete\s+from\s+[\w."]{1,80}\s*(?:;|["'`]+$)/i,
  ),
);
const SECRET_NAME = /(?:password|passwd|secret|(?:api|access|private|secret)[_-]?key|token)["']?(?: ?: ?\w+)? ?(?::=|=>|[:=]) ?$/i;
const SECRET_SHAPE = anyOf(
  /\b(?:[sr]k[-_](?:live|test|proj|ant)[-_][\w-]{6,}|sk-\w{16,}|gh[pous]_\w{16,}|AKIA[A-Z\d]{12,}|xox[bpa]-[\w-]{10,}|AIza[\w-]{20,})/,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\\n|\s)*\w{20}|:\/\/\w{1,40}:(?!pass(?:word)?@|postgres@)[^\s@:/${}<*%]{4,60}@/,
);
const PLACEHOLDER = anyOf(
  /^\W?(?:unused|ignored|none|required|optional|not[-_ ]?\w+)\W?$/,
  /^\W*$|[\s<{$*]|your|example|change_?-?me|placeholder|dummy|fake|test|xxx|redacted/,
  /^.(?:[A-Z_]+|[a-z_.-]*(?:password|secret|token|key)[a-z_.-]*|\/.*).$/,
);
const WITH_SETTINGS: Language[] = [...PROGRAMS, 'shell', 'hcl'];

/** English can read "select one from the list", so lower case needs a second sign of SQL. */
const isQuery = ({ text, lead }: Literal): boolean => QUERY.test(text)
  || (LOOSE_QUERY.test(text) && (/\bwhere\b[^]{1,80}[=<>]|\*|\bvalues ?\(|\b(?:order|group) by\b/i.test(text) || /sql|query|exec/i.test(lead)));

/** A value, as opposed to a list of placeholders or a constant's table name, put straight into a query. */
function interpolates(literal: Literal): boolean {
  const { text, lead, trail, source } = literal;
  const holes = source.language === 'python' ? /^r?f/i.test(text) : source.language === 'csharp' ? /^@?\$/.test(text) : false;
  const tagged = text.startsWith('`') && /[\w>]$/.test(lead);
  const hole = holes ? /\{(?![A-Z_]+\}|\w*(?:placeholder|marks))/ : /[$#]\{(?![A-Z_]+\}|\w*(?:placeholder|marks))/;
  return isQuery(literal) && !tagged && (hole.test(text) || /^\s*(?:\+\s*(?![A-Z_]+\b)\w|\.\s*\$|%\s*[\w(]|\.format(?:ted)?\()/.test(trail)
    || /(?:Sprintf|[fF]ormat!?|sprintf)\(\s*$/.test(lead) || (/^(php|kotlin)$/.test(source.language) && /^"[^]*\$[a-z]/.test(text)));
}

const outsideTests = (source: Source): boolean => !isTestFile(source);

/** Queries, literals and test doubles. */
export const DATA = {
  'select-star': define('SELECT *', 'Name the columns that are needed.', code(['sql'], SELECT_STAR),
    strings(PROGRAMS, SELECT_STAR, (literal) => isQuery(literal) || /^\W+select \*\W+$/i.test(literal.text)),
    codeAndString(PROGRAMS, /\.select\(['"]\*['"]\)/)),
  'raw-sql': define('raw SQL', 'Use the project\'s ORM or query builder.', strings(PROGRAMS, /^/, isQuery)),
  'sql-interpolation': define('a query built from strings', 'Pass the values as bound parameters.', strings(PROGRAMS, /^/, interpolates)),
  'destructive-sql': define('a statement that destroys data', 'Make the change additive, and leave existing data in place.',
    code(['sql'], DESTRUCTIVE), strings(PROGRAMS, DESTRUCTIVE, ({ text }) => /^\w?\W+(?:drop|truncate|delete|alter) /i.test(text)),
    code(PROGRAMS, /\b(?:drop_?(?:table|column)|remove_columns?|RemoveField|DeleteModel)\b/i, ({ start }, source) =>
      !/\b(?:def down(?:grade)?|(?:function|async) down|exports\.down|void Down)\b/.test(source.code.slice(Math.max(0, start - 2000), start)))),
  'old-formatting': define('old-style string formatting', 'Use an f-string.', code(['python'], /"\s*(?:% ?[\w(]|\.format\()/)),
  'secret-literal': define('a hard-coded secret', 'Read it from the environment or the secret store.',
    where(outsideTests, strings([...WITH_SETTINGS, 'yaml'], /^/, ({ text, lead }) =>
      SECRET_SHAPE.test(text) || (text.length >= 8 && SECRET_NAME.test(lead) && !PLACEHOLDER.test(text)))),
    where(outsideTests, code(['yaml'], /(?:password|secret|api_?key|token): (?=[\w-]{0,40}\d)[\w-]{8,}$/i))),
  'url-literal': define('a hard-coded URL', 'Read the address from configuration.',
    where((source) => outsideTests(source) && !/config|settings|constants|\benv\b/i.test(source.path),
      strings(PROGRAMS, /(?<=^\w?["'`])(?:https?|wss?):\/\/(?!www\.w3\.org|(?:json-)?schemas?\.)\w/, ({ lead }) =>
        !/\b(?:href=|from |env\b.*|environ\b.*)$/i.test(lead)))),
  'latest-tag': define('an image tagged latest', 'Name the exact version of the image.', code(['yaml', 'hashes', 'shell'], /\w:latest\b/)),
  'mock': define('a mock', 'Test against the real thing.',
    code(JS, anyOf(
      /\b(?:jest|vi)\s*\.(?:mock|doMock|fn|spyOn|stubGlobal|unstable_mockModule)\b|\bsinon\.(?:stub|mock|spy|fake|create\w+)/,
      /\bmock\.(?:fn|method|module)\(|\bnock\(|\bjasmine\.createSpy|\.mock(?:Return|Resolved|Rejected|Implementation)\w*\(/,
    )),
    code(['python'], anyOf(
      /\b(?:Magic|Async)?Mock\(|(?<![.\w])patch(?:\.\w+)?\(|\bmock(?:er)?\.(?:patch|spy|stub)\b|\bcreate_autospec\(/,
      /\bmonkeypatch\.setattr\(|\bunittest\.mock\b|\bimport mock\b/,
    )),
    code(['ruby'], anyOf(
      /(?<![.\w:])(?:(?:instance_|class_|object_)?(?:double|spy)(?:\(| [:"A-Z])|allow(?:_any_instance_of)?\(|stub_(?:const|request)\b)/,
      /\bexpect\(.{1,80}\)\.to receive\b|\.(?:stubs?|expects)[( ]+:|\bMinitest::Mock\b/,
    )),
    code(JVM, anyOf(
      /@(?:Mock|MockBean|MockitoBean|MockK|Spy|InjectMocks)\b|\bMockito\.(?:mock|spy|when)\b/,
      /(?<![.\w])(?:mockk?|spyk?|mockStatic) ?[(<]/,
    )),
    code(['go'], /\bgomock\.NewController\(|\bmock\.Mock\b|\bNewMock\w*\(|\bsqlmock\.New\(/),
    code(['rust'], /\bmockall\b|\bautomock\b|\bMock\w+::new\(/),
    code(['csharp'], /\bnew Mock<|\bMock\.Of<|\bSubstitute\.For<|\bA\.Fake</),
    code(['php'], /->(?:createMock|createStub|getMockBuilder)\(|\bMockery::(?:mock|spy)\b/)),
  'snapshot-test': define('a snapshot assertion', 'Assert on the values that matter.',
    code(PROGRAMS, anyOf(
      /\.to(?:Match|ThrowErrorMatching)\w{0,9}Snapshot\(|\bassert_\w{0,20}snapshot!|== snapshot\b|\bsnapshot\.assert_match\(/,
      /\bsnaps\.Match|\bmatch_snapshot\b/,
    ))),
};
