import { clip } from '../platform/text';

export const REDACTED = '[redacted]';

// Every repeat that can fail is bounded, so that time grows with the text and no faster.
const NAME = String.raw`(?:pass(?:word|wd|phrase|wort)?|pwd|secret|token|credentials?|auth|(?:api|access|private|secret|signing|encryption|license|account|master|app|client)[ _-]?key|_key|contraseña|密码|密钥)`;
const QUOTED = String.raw`"[^"\n]{1,2000}"|'[^'\n]{1,2000}'|\x60[^\x60\n]{1,2000}\x60`;
const BARE = String.raw`[^\s"'\x60,;，。]{1,2000}`;
const KEY_PREFIXES = 'sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|AIza|ya29\\.|npm_|pypi-|hf_|gsk_|xai-|SG\\.|dop_v1_|shp[a-z]{2}_|sbp_';

const hasDigitOrSign = (value: string): boolean => /[\d!@#$%^&*+]/.test(value);
const isCode = (value: string): boolean =>
  /^(?:\$[{(]|\$[A-Z_]+$|[({[<>=]|[A-Za-z_$]+(?:\??\.[A-Za-z_$]+)*[([<]|(?:process|os|env|self|this|req|config|settings)\.)/.test(value)
  || /^(?:str|string|number|int|bool|boolean|true|false|null|nil|none|undefined|await|new|async|function)\W?$/i.test(value);

/** Random text keeps changing between digits, capitals and small letters. Names and paths do not. */
function looksRandom(value: string): boolean {
  const runs = value.match(/\d+|[A-Z]+|[a-z]+/g) ?? [];
  return /\d/.test(value) && /[A-Z]/.test(value) && /[a-z]/.test(value) && runs.length > value.length * 0.45;
}

/** In each pattern the first group stays, and the second is the secret if `when` agrees. */
const SECRETS: { pattern: RegExp; when?: (value: string, lead: string, next: string) => boolean }[] = [
  { pattern: /()(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^]*?-----END [A-Z ]{0,40}-----|[^]*))/g },
  { pattern: new RegExp(String.raw`()((?<![\w-])(?:${KEY_PREFIXES})[\w.-]{12,}[\w-])`, 'g'), when: (value) => /\d|[a-z][A-Z]|[a-z]{20}|[A-Z]{8}/.test(value) },
  { pattern: /()(\b(?:AKIA|ASIA)[A-Z\d]{16}\b|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g },
  { pattern: /(:\/\/[^\s:/@]{0,200}:)([^\s/]{1,200})(?=@)/g, when: (value) => !isCode(value) },
  { pattern: /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|[?&](?:key|sig|signature|appid)=)([\w/%+-]{8,})/gi },
  { pattern: /(\b(?:bearer|authorization["']?:\s{0,3}["']?(?:basic|token)) )([\w.~+/=-]{8,})/gi, when: (value) => /\d|[a-z][A-Z]|.{20}/.test(value) },
  { pattern: /(\s(?:-u|--user) ["']?[^\s:]{1,100}:|\bmysql\w{0,5} [^\n]{0,200}?-p|\bsshpass -p ?)([^\s"']{3,200})/g, when: (value) => /\D/.test(value) },
  { pattern: new RegExp(String.raw`(--[a-z-]{0,20}${NAME} |(?:identified by|password) (?=['"]))(${QUOTED}|[^\s-]\S{0,2000})`, 'gi') },
  {
    pattern: new RegExp(String.raw`(${NAME}(?:[_-]\w{1,20}|\d{1,3})?\\?["'\]]{0,2}(?:: ?(?:str|string|&str))?[ \t]{0,20}(?::=|=>|[:=：])[ \t]{0,20})(${QUOTED}|["']?${BARE})`, 'gi'),
    // After a colon, a plain word with more words behind it is prose: "the token: never log it".
    when: (value, lead, next) => !isCode(value) && (/^["'`]/.test(value) || lead.includes('=') || hasDigitOrSign(value) || /^(?:\r?\n|$)/.test(next)),
  },
  {
    pattern: new RegExp(String.raw`((?:${NAME}|\bkey)(?: for [\w. -]{1,30}?)?(?:(?: is now| is| was| to| es| ist| lautet|'s)?:? |是|为))(${QUOTED}|${BARE})`, 'gi'),
    when: (value, lead) => !isCode(value) && (/^["']/.test(value) ? /password|secret/i.test(lead) : value.length >= 6 && hasDigitOrSign(value) && !/\.[a-z]{1,4}\b|\/$/.test(value)),
  },
  { pattern: /()([\w+/-]{32,}={0,2})/g, when: looksRandom },
];

export function redact(text: string): string {
  return SECRETS.reduce((rest, { pattern, when }) => rest.replace(pattern, (whole, lead: string, value: string, at: number) =>
    (!when || when(value, lead, rest.slice(at + whole.length, at + whole.length + 2)) ? lead + REDACTED : whole)), text);
}

/** Redacts before it cuts, since half a secret no longer looks like one. */
export const redactAndClip = (text: string, length: number): string => clip(redact(text.slice(0, length + 2500)), length);

/** Files in which any line may be a secret, whatever its shape. */
export const holdsSecrets = (path: string): boolean =>
  /(^|\/)(\.env(\.(?!example|sample|template)[\w.]+)?|\.(npmrc|netrc|pgpass|pypirc)|id_\w+|(secrets?|credentials)(\.\w+)?|[^/]*\.(pem|key|tfvars))$/.test(path);

/** Fields that identify things: altering one would orphan its record. */
const KEYS = new Set(['id', 'session', 'project', 'worktree', 'call', 'path', 'paths', 'within', 'file', 'created']);

export function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapText(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, KEYS.has(key) ? item : mapText(item, change)])) as T;
}
