// Fake secrets, put together from parts so that no scanner takes them for real ones.
import { createHash } from 'node:crypto';

const bytes = (seed: string) => Buffer.concat([0, 1, 2].map((part) => createHash('sha512').update(`${seed} ${part}`).digest()));
export const base62 = (seed: string, length: number) => bytes(seed).toString('base64').replace(/\W/g, '').slice(0, length);
const hex = (seed: string, length: number) => bytes(seed).toString('hex').slice(0, length);
const edge = (word: string) => `-----${word} RSA PRIVATE` + ' KEY-----';

const prefixed = ['sk-' + 'proj-', 'sk-' + 'ant-api03-', 'gh' + 'p_', 'github' + '_pat_', 'gl' + 'pat-', 'xox' + 'b-', 'sk_' + 'live_', 'AI' + 'za', 'np' + 'm_', 'h' + 'f_'];

/** Each text holds its secret where `@@` stands. */
const WORDS = [
  'the password is @@', 'The db password is @@, and do not print it', 'my password for the staging box is @@.', 'password: @@', 'PGPASSWORD=@@ psql -h db',
  'export DB_PASS=@@', 'const password = "@@";', "'client_secret' => '@@',", '{"apiKey": "@@"}', 'api_key: str = \'@@\'', 'password := "@@"',
  'db.password = @@', '<password>@@</password>', 'Server=db;User Id=sa;Password=@@;Encrypt=true', 'psql postgres://app:@@@db.internal:5432/app',
  'redis://:@@@cache:6379', 'login --password @@ --verbose', 'deploy --api-key=@@', 'mysql -u root -p@@ shop', 'curl -s -u admin:@@ https://example.com',
  'sshpass -p @@ ssh box', 'docker login -u ci -p @@ example.com', 'redis-cli -a @@ ping', "CREATE USER app IDENTIFIED BY '@@';",
  "ALTER ROLE app WITH PASSWORD '@@';", 'echo "{\\"password\\": \\"@@\\"}"', 'GITHUB_TOKEN=@@ gh pr list', 'os.environ["SECRET_KEY_BASE"] = "@@"',
  '**Password:** @@', 'das Passwort ist @@', 'la contraseña es @@', '密码是@@', 'connect(user="app", password="@@")',
  "process.env.JWT_SECRET || '@@'", 'env["DB_PASSWORD"] ?? "@@"', 'os.getenv("API_KEY") or "@@"', 'config("DB_PASSWORD", default="@@")',
  'const clientSecret =\n  "@@";', '- name: DB_PASSWORD\n  value: @@', '{ "name": "DB_PASSWORD", "value": "@@" }',
];
const MIXED = ['use @@ as the password', 'log in with password @@ please', 'pw: @@ for the admin', 'set the password to @@', 'setProperty("password", "@@")'];
const OPAQUE = [
  'my key is @@', 'here is the token: @@ and keep it safe', 'the API key for the weather service is `@@`', 'Authorization: Bearer @@', 'x-api-key: @@',
  'https://example.com/v1?city=x&access_token=@@&units=metric', 'https://example.com/data?appid=@@', 'git clone https://@@@example.com/a/b.git',
  'const WEATHER_KEY = \'@@\';', '//example.com/:_authToken=@@', 'aws configure set aws_secret_access_key @@', 'Cookie: sessionid=@@', 'ENV API_TOKEN @@',
];

const placed = (texts: string[], secretOf: (seed: string) => string) => texts.map((text) => {
  const secret = secretOf(text);
  return { text: text.replace('@@', () => secret), secret };
});
const letters = (seed: string) => `${base62(seed, 60).replace(/[^a-z]/g, '').slice(0, 8)}x`;

export const SECRETS = [
  ...placed(WORDS, letters),
  ...placed([...WORDS, ...MIXED], (seed) => `${letters(seed).slice(2)}!7Z`),
  ...placed([...WORDS, ...MIXED, ...OPAQUE], (seed) => hex(seed, 32)),
  ...placed(prefixed.map((prefix) => `try ${prefix}@@ here`), (seed) => base62(seed, 24)),
  ...placed(['id AK' + 'IA@@ then'], (seed) => base62(seed, 16).toUpperCase()),
  ...placed(['send ey' + 'JhbGciOiJIUzI1NiJ9.ey' + 'JzdWIiOiIxIn0.@@ along', 'https://hooks.sl' + 'ack.com/services/T01/B02/@@'], (seed) => base62(seed, 24)),
  ...placed(['with no label at all @@', `${edge('BEGIN')}\n@@`], (seed) => base62(seed, 64)),
  ...placed([`${edge('BEGIN')}\n${base62('body', 64)}\n@@==\n${edge('END')}`, `"${edge('BEGIN')}\\n@@\\n${edge('END')}\\n"`], (seed) => base62(seed, 10)),
  ...placed(['mongodb+srv://app:p@/@@@cluster.example.com/db', 'passphrase = "correct horse @@ staple"'], letters),
];
