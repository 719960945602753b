// How a secret is known: by its own shape, by its place in a URL or command, or by the name in front of it.
// Every repeat that can fail is bounded or starts only at a word's edge, so that time grows with the text and no faster.

interface Found {
  /** The pattern's `value` group, or else its whole match. */
  value: string;
  /** The few characters after it. */
  rest: string;
  name?: string;
  sign?: string;
  quote?: string;
}

const raw = String.raw;

/** What follows such a name is a secret unless it is plainly something else. */
const STRONG = raw`pass(?:word|wd|phrase|wort)|kennwort|contraseña|密码|密钥|(?<![a-z])(?:pwd|pw)|(?<=[_-])pass|secret`
  + raw`|(?:api|access|private|secret|signing|encryption|license|account|master|app|client)[ _-]?key`;
/** Programs and prose use these for much else, so the value has to look the part. */
const WEAK = raw`token|credentials?|creds|auth|key|salt|cookie|session_?id|(?<![a-z])(?:pass|pat)`;
const NAME = `(?<name>${STRONG}|${WEAK})`;
const SUFFIX = raw`(?:[_.-]?(?:key|base|value|prod|production|live|staging|dev|test|local|old|new|confirm|confirmation|b64|hex|\d{1,3})){0,2}`;
/** A lookahead, so that a value which is no secret is still searched for one. */
const VALUE = raw`(?=(?<quote>(?:[bru]?\\?["'\x60])?)(?![\s,])(?<value>(?<=")[^"\n]{1,500}(?=")|(?<=')[^'\n]{1,500}(?=')`
  + raw`|(?<=\x60)[^\x60\n]{1,500}(?=\x60)|[^\s"'\x60,;，。]{1,500}))`;
const GAP = raw`(?: ?|\r?\n[+-]?[ \t]{1,40})`;
const PREFIXES = raw`sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|xapp-|AIza|ya29\.|GOCSPX-|npm_|pypi-`
  + raw`|hf_|gsk_|xai-|pplx-|r8_|SG\.|dop_v1_|shp[a-z]{2}_|sbp_|sb_secret_|lin_api_|ntn_|dckr_pat_|hvs\.|dapi|sntry[su]_|AGE-SECRET-KEY-`;

const runsOf = (value: string): number => value.match(/\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.length ?? 0;
const hasDigitOrSign = (value: string): boolean => /\d|.[!@#$%^&*+]./.test(value);

/** Random text keeps changing between digits, capitals and small letters. Names and paths do not. */
const looksRandom = (value: string): boolean =>
  [/\d/, /[A-Z]/, /[a-z]/].every((kind) => kind.test(value)) && runsOf(value) > value.length * 0.36;

/** Something that stands for a value: a variable, a call, a placeholder, a path or a version. */
const REFERENCES = [
  /^(?:\$[{(]|\$[A-Za-z_]+$|%\w+%|[({[<>=]|[&*]+[A-Za-z_.]*$|\.\.\.|[~.]{0,2}\/[\w.-]+\/|https?:|@[\w-]+\/|[~^v>=]*\d+\.\d+\.)/,
  /^[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*!?[([<]/,
  /^[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_$][A-Za-z_$\d]{0,40})+\W{0,3}$|^[a-z_-]+(?:\/[\w.-]{0,20})+$/,
  /^(?:str|string|text|number|int|bool|boolean|true|false|null|nil|none|undefined|await|new|async|function|required|optional|value|your[_-].*)\W*$/i,
];
const isReference = (value: string): boolean => REFERENCES.some((shape) => shape.test(value));

const isSayable = (word: string): boolean => /[aeiou]/i.test(word) && !/q(?!u)|[^aeiouy]{4}/i.test(word);

/** Mostly whole words, as in `sortedChapterListV2`. */
const isWordy = (value: string): boolean => runsOf(value) > 1
  && (value.match(/[A-Z][a-z]{2,}|(?<![A-Za-z\d])[a-z]{3,}(?![a-z\d])/g) ?? []).filter(isSayable).join('').length > value.length * 0.8;

/** Unlike the name of a thing, such as `oauth2` or `base64-encoded`. */
function isOpaque(value: string): boolean {
  if (value.length < 8 || /\s/.test(value) || isWordy(value)) return false;
  const mixed = /\d/.test(value) && /[a-z]/i.test(value);
  return /[a-z]{24}/i.test(value) || (mixed && (/[a-z\d]{12}/i.test(value) || runsOf(value) > value.length * 0.45));
}

const STRONG_NAME = new RegExp(`^(?:${STRONG}|pass)$`, 'i');
const isStrong = (name: string): boolean => STRONG_NAME.test(name);
/** `password = newPassword`, or `password: 'Password is required'`. */
const echoes = (value: string, name: string): boolean => !hasDigitOrSign(value) && !value.includes('-')
  && value.replace(/[_ ]/g, '').toLowerCase().includes(name.replace(/[_ -]/g, '').toLowerCase()) && /[A-Z_ ]|^pass|^secret$/.test(value);

function isAssigned({ name = '', sign = '', quote, value, rest }: Found): boolean {
  if (quote ? /^(?:\$[{(]|\$[A-Z_]+$|\{\{|<|\[redacted\]|[~^]?\d+\.\d+\.)/.test(value) : isReference(value)) return false;
  if (isOpaque(value)) return !isReference(value);
  const environment = sign === '=' && name === name.toUpperCase() && !/^\d{1,4}$/.test(value);
  if (!isStrong(name) || (name === 'pass' && !quote && sign !== '=' && value.length < 6)) return environment;
  if (echoes(value, name)) return false;
  // In code a bare word is a variable, and in prose more words follow it. In a settings file it ends its line.
  return Boolean(quote) || hasDigitOrSign(value) || /^(?:\r?\n|$)/.test(rest) || (sign === '=' && !/^[,;](?:\s|$)/.test(rest) && !value.endsWith(')'));
}

/** What a password is said to be, when that is not the password. */
const STATES = new RegExp(raw`(?:ed|ing|[ai]ble|al|ive|ly|[ea]nt|less)$|^(?:wrong|empty|blank|weak|strong|valid|invalid|correct|incorrect|short`
  + raw`|secure|insecure|secret|private|public|hidden|shown|plain|plaintext|unique|random|there|right|known|unknown|mandatory|unset|stale|reset)$`, 'i');

const ENCODINGS = /^(?:argon2|sha-?\d|md5|pbkdf2|base64|utf-?8|\d+[+-])/i;

function isTold({ name = '', sign = '', quote, value: typed, rest }: Found): boolean {
  const value = quote ? typed : typed.replace(/[.!?:)*]{1,5}$/, '');
  if (isReference(value)) return false;
  if (isOpaque(value)) return true;
  if (!isStrong(name) || /^pass$/i.test(name) || echoes(value, name)) return false;
  const copula = /\b(?:is|was|es|ist|lautet)\b|'s|[是为]/.test(sign);
  if (quote) return copula || /^pass/i.test(name) || hasDigitOrSign(value);
  if (hasDigitOrSign(value)) return value.length >= (copula ? 4 : 6) && !ENCODINGS.test(value);
  const endsClause = value !== typed || /^(?:$|[\r\n,;]| (?:and|but|so|btw)\b)/.test(rest);
  return copula && endsClause && value.length >= 6 && !STATES.test(value);
}

const pattern = (source: string, flags = 'i'): RegExp => new RegExp(source, `dg${flags}`);
const isLiteral = ({ value }: Found): boolean => !/^(?:\$[{(]|\$[A-Za-z_]+$|[{<[%])/.test(value);

interface Secret {
  pattern: RegExp;
  when?: (found: Found) => boolean;
}

const BY_SHAPE: Secret[] = [
  // A key that was cut short has no end, and must not take the words after it along.
  { pattern: pattern(raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN)[^]){0,20000}?-----END [A-Z ]{0,40}-----`
    + raw`|(?:(?:[\s+-]|\\n){1,20}[A-Za-z\d+/=]{16,}){1,300})`, '') },
  // A diff's context may begin within a key, whose last line is too short to look random.
  { pattern: pattern(raw`(?<![A-Za-z\d+/=])[A-Za-z\d+/=]{1,80}(?=(?:\r?\n|\\n)[ \t+-]{0,40}-----END [A-Z ]{0,30}PRIVATE KEY)`, '') },
  { pattern: pattern(raw`(?<![\w.-])(?:${PREFIXES})[\w.-]{12,}[\w-]`, ''), when: ({ value }) => /\d|[a-z][A-Z]|[a-z]{20}|[A-Z]{8}/.test(value) },
  { pattern: pattern(raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<!\d)\d{8,10}:AA[\w-]{30,}`, '') },
  { pattern: pattern(raw`(?<![\w+/-])[\w+/-]{32,}={0,2}`), when: ({ value }) => looksRandom(value) },

  { pattern: pattern(raw`://[^\s:/@]{0,200}:(?<value>(?!\d+/)[^\s"']{1,200})@[\w$[{]`), when: isLiteral },
  { pattern: pattern(raw`://(?<value>[\w-]{20,200})[@:]`), when: ({ value }) => isOpaque(value) },
  { pattern: pattern(raw`(?:hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/`
    + raw`|[?&](?:[\w-]{0,20}signature|sig|appid)=)(?<value>[\w/%+-]{8,})`) },
  {
    pattern: pattern(raw`\b(?:bearer|authorization["']?[:,]\s{0,3}["']?(?:basic|token)) (?<value>[\w.~+/=-]{8,})`),
    when: ({ value }) => /\d|[a-z][A-Z].*[a-z][A-Z]|[a-z]{20}/.test(value),
  },
  {
    pattern: pattern(raw`(?:\bcurl [^\n]{0,300}?(?:-u|--user) ?["']?[^\s:]{1,100}:|\b(?:mysql|mariadb)\w{0,5} [^\n]{0,200}?(?<= )-p`
      + raw`|\b(?:sshpass|docker login|mongosh?)(?: [^\n]{0,200}?)? -p ?|\bredis-cli(?: [^\n]{0,200}?)? -a `
      + raw`|\b(?:IDENTIFIED BY|identified by) (?=["']))${VALUE}`, ''),
    when: isLiteral,
  },
];

const BY_NAME: Secret[] = [
  {
    pattern: pattern(raw`(?<![\w-])--(?:[a-z]{1,12}-){0,3}(?:${STRONG}|token)[ =](?!-)${VALUE}`),
    when: (found) => isLiteral(found) && !/^(?:flag|option|argument|or|and|to|in|on|for|with|is)\b/.test(found.value),
  },
  { pattern: pattern(raw`${NAME}${SUFFIX}(?:</?\w{1,20}>)?>(?<value>[^<\s]{4,500})</`), when: isLiteral },
  {
    pattern: pattern(raw`${NAME}${SUFFIX}\\?["'\]*]{0,2}(?:: ?&?str(?:ing)?| string)?`
      + raw`(?<sign>[ \t]{0,20}(?::=|=>|\?=|[:=：]|(?<=["']),(?= ?["'])|(?<=") value=)\*{0,2}[ \t]{0,20})${VALUE}`),
    // A list of names is no assignment.
    when: (found) => (found.sign?.startsWith(',')
      ? isOpaque(found.value) || (isStrong(found.name ?? '') && hasDigitOrSign(found.value))
      : isAssigned(found)),
  },
  {
    // The value stands apart from its name: as a default, wrapped by a formatter, or in a field of its own. A line may have a diff's mark.
    pattern: pattern(raw`${NAME}${SUFFIX}["'\]]{0,2}(?<sign>(?:\)? ?(?:\|\||\?\?|\?:)|\) or| ?[:=](?=\r?\n))${GAP}(?=["'])`
      + raw`|,?${GAP}["']?(?<=\W)(?:value|default)["']? ?[:=] ?)${VALUE}`),
    when: isAssigned,
  },
  {
    pattern: pattern(raw`${NAME}(?: (?:for|of|on|to) [\w.@ -]{1,40}?(?= is |: ))?`
      + raw`(?<sign>(?: is now| is| was| to| es| ist| lautet|'s| as| -)?:? |[是为] ?)${VALUE}`),
    when: isTold,
  },
  {
    pattern: pattern(raw`(?<!\S)(?<quote>["'\x60]?)(?<value>[^\s"'\x60]{4,200})\k<quote> (?:as|is|for) (?:the|my|our|your) (?:\w{1,20} )?${NAME}\b`),
    when: isTold,
  },
];

const ANY_NAME = new RegExp(NAME, 'i');
const ALL = [...BY_SHAPE, ...BY_NAME];

/** Those that a text may hold. The patterns with a name cost most, to compile and to run, and few texts have one. */
export const secretsFor = (text: string): readonly Secret[] => (ANY_NAME.test(text) ? ALL : BY_SHAPE);
