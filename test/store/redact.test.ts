import { expect, test } from 'vitest';
import { holdsSecrets, redact, redactAndClip, redactedTail } from '../../src/store/redact';
import { base62, SECRETS } from './secrets';

const RULES = [
  "don't touch src/auth/token.ts", 'never log the password', "auth: don't use passport", 'keep the token in memory', 'auth: oauth2 only, no passport',
  'the token: never log it', 'password: never store it in plain text', 'switch auth to @auth/core', 'move auth to oauth2', 'the password is required',
  'make sure the password is hashed, and never use md5', 'the password is wrong', 'never store the token base64-encoded', 'tests must pass: 100% of them',
  'make the tests pass 100%', "don't rename the key `user_id`", 'keep the secret in src/v2/config.ts', "don't change `password_hash`", 'use argon2id for the password',
  'never pass --password on the command line', 'read the API key from OPENAI_API_KEY', 'the api key is `OPENAI_API_KEY`', 'use the key user_123 in the cache',
  'revert 3f786850e387550fdab836ed7e6dc881de23001b', 'session 95fedbe0-a60f-4a70-934e-159892c5d4ed failed', "don't use sk-learn-extra-helpers",
  'leave src/components/UserProfileV2/AccountSettingsPanel2FA.tsx alone', 'leave db/migrations/20240115093000_AddUserIdToOrders2.rb alone',
  'keep useAuthenticatedUserProfileQueryV2WithRetry as it is', 'use Bearer authentication', 'the password must be 12+ characters', 'no auth for /api/v1/health',
  'never commit a -----BEGIN PRIVATE' + " KEY----- block, and don't use axios", 'secrets: use vault, not dotenv', 'token: use jose, not jsonwebtoken',
  "don't touch auth/, and pass `--frozen-lockfile`", 'do not use next-auth v5', 'keep the password field', 'never edit packages/auth/src/oauth2/token2.ts',
];
const CODE = [
  'const token = await getToken(user);', 'password: string;', 'const password = req.body.password;', 'if (token === expected) return;', 'token = next;',
  'password = form.cleaned_data["password"]', 'connect(user=user, password=password)', 'const apiKey = process.env.API_KEY;', 'API_KEY=${API_KEY}',
  'password: ${{ secrets.DB_PASSWORD }}', '"jsonwebtoken": "^9.0.2",', '"next-auth": "4.24.5",', "fetch(url, { credentials: 'include' })", 'sort_key = "name"',
  'token_type = "bearer"', '<li key={item.id}>', 'max_tokens: 4096', 'bypass=true', "errors = { password: 'Password is required' }", 'this.password = newPassword;',
  'postgres://app:${DB_PASSWORD}@db/app', 'http://localhost:3000/@scope/name', 'docker run -u 1000:1000 -p 8080:80 app', 'mkdir -p src/auth', 'git push -u origin a:b',
  'let token: Option<Token> = None;', 'def login(password: str) -> bool:', "fields = ['password', 'email']", 'headers.Authorization = `Bearer ${token}`;', 'ok 12 pass: 12',
  "atom({ key: 'sortedFilteredChapterListState' })", '// rows are identified by their id', 'use `--env KEY=VALUE`', 'look for `api_key=`, `token=`',
  "process.env.API_KEY || ''", "token ?? 'anonymous'", '- name: DB_PASSWORD\n  valueFrom:', "{ name: 'password', value: form.password }",
];

test.each(SECRETS)('redacts $text', ({ text, secret }) => {
  const redacted = redact(`${text}\nDon't use axios.`);
  expect(redacted).not.toContain(secret.slice(0, 6));
  expect(redacted).not.toContain(secret.slice(-6));
  expect(redacted).toMatch(/\[redacted\].*\nDon't use axios\.$/s);
  expect(redact(redacted)).toBe(redacted);
});

test.each([...RULES, ...CODE])('leaves %s', (text) => expect(redact(text)).toBe(text));

test('random keys with no label are known by their look', () => {
  const keys = Array.from({ length: 1000 }, (_, seed) => base62(String(seed), 40));
  expect(keys.filter((key) => redact(key) === key).length).toBeLessThan(20);
});

test('random tokens behind a weak name are known too', () => {
  const texts = Array.from({ length: 1000 }, (_, seed) => `token: '${base62(String(seed), 24)}'`);
  expect(texts.filter((text) => redact(text) === text).length).toBeLessThan(5);
});

test('a cut does not leave part of a secret', () => {
  const secret = base62('cut', 40);
  expect(redactAndClip(`${'word '.repeat(16)}${secret}`, 100)).not.toContain(secret.slice(0, 6));
  const key = ['-----BEGIN PRIVATE' + ' KEY-----', ...Array(25).fill(base62('line', 64)), 'lastline==', '-----END PRIVATE' + ' KEY-----', 'done'].join('\n');
  expect(redactedTail(key, 1000)).toBe('done');
});

// At this size quadratic work would take many minutes, and the test would never end.
test.each([
  'a', ' ', 'aB3', 'password', 'password=', 'token=a(', 'key ', 'key: "', 'password is ', 'password for ', '://a:', 'sk-', 'eyJaaaaaaaaa-', 'mysql ', 'curl ', '--a-',
  '-----BEGIN PRIVATE' + ' KEY-----', 'bearer ', '1', 'a.', 'key a.', 'secret =\n ', 'secret, value:',
])('gets through half a megabyte of %j', (unit) => {
  expect(redact(`${unit.repeat(500_000 / unit.length)}\n\n, the end`)).toMatch(/the end$/);
});

test('knows the files that hold secrets from code that handles them', () => {
  expect(['.env', 'app/.env.local', 'prod.env', '.aws/credentials', 'config/secrets.yml', '.ssh/id_ed25519', 'tls.key'].filter((path) => !holdsSecrets(path))).toEqual([]);
  expect(['.env.example', 'src/secrets.ts', 'src/id_generator', 'src/env.ts', 'keys.md'].filter(holdsSecrets)).toEqual([]);
});
