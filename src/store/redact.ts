import { clip } from '../platform/text';
import { secretsFor } from './secrets';

const REDACTED = '[redacted]';
/** A secret that reaches further than this past a cut is still known by its first part. */
const OVERLAP = 4000;

export function redact(text: string): string {
  const spans: [start: number, end: number][] = [];
  for (const { pattern, when } of secretsFor(text)) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const span = match.indices?.groups?.value ?? [match.index, pattern.lastIndex];
      const [start, end] = span;
      if (when && !when({ ...match.groups, value: text.slice(start, end), rest: text.slice(end, end + 8) })) continue;
      spans.push(span);
      pattern.lastIndex = Math.max(pattern.lastIndex, end);
    }
  }
  let [result, done] = ['', 0];
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= done) result += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Redacts before it cuts, since half a secret no longer looks like one. */
export const redactAndClip = (text: string, length: number): string => clip(redact(text.slice(0, length + OVERLAP)), length);

/** The last whole lines that fit. */
export function redactedTail(text: string, length: number): string {
  const redacted = redact(text.slice(-length - OVERLAP));
  return text.length > length ? redacted.slice(-length).replace(/^.*\n?/, '') : redacted;
}

const SECRET_FILES = [
  /^(\.env(\.(?!example|sample|template)[\w.-]+)?|.+\.env|\.envrc|\.dev\.vars)$/,
  /^(\.(npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials)|kubeconfig|id_(rsa|dsa|ecdsa|ed25519)\w*|.*\.(pem|key|tfvars))$/,
  /^\.?(secrets?|credentials)(\.(json|ya?ml|toml|ini|txt|properties))?$/,
];

/** Files in which any line may be a secret, whatever its shape. */
export const holdsSecrets = (path: string): boolean => SECRET_FILES.some((name) => name.test(path.slice(path.lastIndexOf('/') + 1)));

/** Fields that identify things: altering one would orphan its record. */
const KEYS = new Set(['id', 'session', 'project', 'worktree', 'call', 'path', 'paths', 'within', 'file', 'folder', 'created', 'asked']);

export function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapText(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, KEYS.has(key) ? item : mapText(item, change)])) as T;
}
