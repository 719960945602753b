import path from 'node:path';

export interface Syntax {
  /** The tree-sitter grammar, where one ships. */
  grammar?: string;
  comments: RegExp[];
  /** Each takes an unclosed literal too, as far as it could reach, so that nothing is scanned twice. */
  strings: RegExp[];
  /** Code inside a string. */
  holes?: { within: RegExp; hole: RegExp };
}

const SLASHES = [/\/\/(?<!\w:\/\/|url\(\/\/).*/, /\/\*[^]*?(?:\*\/|$)/];
const HASH = /#.*/;
const SPACED_HASH = /#(?<!\S#).*/;

const DOUBLE = /"(?:[^"\\\n]+|\\[^])*"?/;
// An apostrophe within a word, as in markup's text, opens nothing.
const SINGLE = /'(?<!\w\w\w')(?:[^'\\\n]+|\\[^])*'?/;
const LONG_DOUBLE = /"(?:[^"\\]+|\\[^])*"?/;
const LONG_SINGLE = /'(?:[^'\\]+|\\[^])*'?/;
const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,9})'/;
const TRIPLE = [/"""(?:\\[^]|[^])*?(?:"""|$)/, /'''(?:\\[^]|[^])*?(?:'''|$)/];
const HEREDOC = /<<[<~-]?['"]?(?<tag>[A-Z_]{2,40})\b[^]*?(?:\n[ \t]*\k<tag>\b|$)/;
const REGEX = /\/(?<=(?:^|[(,=:[!&|?{;~]|=>|\breturn)\s{0,20}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,300}\//;

const SCRIPT = { comments: SLASHES,
  strings: [DOUBLE, /'(?<!\w')(?:[^'\\\n]+|\\[^])*'?/, /'(?<=\b(?:from|import|case|return)')[^'\n]*'?/, REGEX, /`/] };
const C_LIKE = { comments: SLASHES, strings: [...TRIPLE, DOUBLE, CHARACTER] };
const DOLLAR_HOLES = { within: /^/, hole: /(?<=\$)\{[^{}'"\n]+\}/g };
const HASH_HOLES = { within: /^["<]/, hole: /(?<=#)\{[^{}'"\n]+\}/g };
const BRACE_HOLE = /(?<!\{)\{[^{}'"\n]+\}/g;

const LANGUAGES = {
  js: { files: 'js jsx mjs cjs', grammar: 'javascript', ...SCRIPT },
  ts: { files: 'ts mts cts', grammar: 'typescript', ...SCRIPT },
  tsx: { files: 'tsx', grammar: 'tsx', ...SCRIPT },
  python: {
    files: 'py pyi pyw ipynb', grammar: 'python', comments: [HASH], holes: { within: /^r?f/i, hole: BRACE_HOLE },
    strings: [...TRIPLE, DOUBLE, SINGLE].map(({ source }) => new RegExp(`(?:\\b[rRbBfFuU]{1,2})?${source}`)),
  },
  go: { files: 'go', grammar: 'go', comments: SLASHES, strings: [DOUBLE, CHARACTER, /`[^`]*`?/] },
  rust: { files: 'rs', grammar: 'rust', comments: SLASHES, strings: [/\bb?r(?<fence>#{0,9})"[^]*?(?:"\k<fence>|$)/, LONG_DOUBLE, CHARACTER] },
  java: { files: 'java', grammar: 'java', ...C_LIKE },
  csharp: {
    files: 'cs', grammar: 'c-sharp', comments: SLASHES, holes: { within: /^@?\$/, hole: BRACE_HOLE },
    strings: [...TRIPLE, /\$?@\$?"(?:[^"]+|"")*"?/, new RegExp(`\\$?${DOUBLE.source}`), CHARACTER],
  },
  c: { files: 'c h cc cpp cxx hpp hh ino m mm', grammar: 'cpp', comments: SLASHES, strings: [/\bR"\([^]*?(?:\)"|$)/, DOUBLE, CHARACTER] },
  ruby: {
    files: 'rb rake gemspec jbuilder gemfile rakefile', grammar: 'ruby', holes: HASH_HOLES,
    comments: [HASH, /=begin(?<![^\n]=begin)[^]*?(?:\n=end|$)/], strings: [HEREDOC, DOUBLE, SINGLE, REGEX, /%[wi]\[[^\]]*\]?/],
  },
  php: { files: 'php', grammar: 'php', comments: [...SLASHES, /#(?![[\w]).*/], strings: [HEREDOC, LONG_DOUBLE, SINGLE] },
  css: { files: 'css scss sass less styl pcss', grammar: 'css', comments: SLASHES, strings: [DOUBLE, SINGLE, /(?<=url\()[^)'"\n]+/] },
  kotlin: { files: 'kt kts', ...C_LIKE, holes: DOLLAR_HOLES },
  scala: { files: 'scala sbt', ...C_LIKE, holes: DOLLAR_HOLES },
  swift: { files: 'swift', ...C_LIKE },
  dart: { files: 'dart', comments: SLASHES, strings: [...TRIPLE, DOUBLE, SINGLE], holes: DOLLAR_HOLES },
  braces: { files: 'groovy gradle zig sol prisma thrift jenkinsfile', comments: SLASHES, strings: [...TRIPLE, DOUBLE, SINGLE] },
  proto: { files: 'proto', ...C_LIKE },
  graphql: { files: 'graphql gql graphqls', comments: [HASH], strings: [...TRIPLE, DOUBLE] },
  elixir: { files: 'ex exs', comments: [HASH], strings: [...TRIPLE, LONG_DOUBLE, SINGLE], holes: HASH_HOLES },
  lua: { files: 'lua', comments: [/--\[\[[^]*?(?:\]\]|$)/, /--.*/], strings: [DOUBLE, SINGLE] },
  sql: { files: 'sql psql ddl', comments: [/--.*/, /\/\*[^]*?(?:\*\/|$)/], strings: [/'[^']*'?/] },
  shell: { files: 'sh bash zsh ps1', comments: [SPACED_HASH], strings: [HEREDOC, LONG_DOUBLE, LONG_SINGLE] },
  hashes: { files: 'r pl jl nix mk makefile dockerfile', comments: [SPACED_HASH], strings: [DOUBLE, SINGLE] },
  hcl: { files: 'tf tfvars hcl', comments: [HASH, ...SLASHES], strings: [HEREDOC, DOUBLE] },
  // The text between tags is a string, up to the next tag or template hole.
  html: {
    files: 'html htm vue svelte astro erb ejs hbs twig jinja j2 njk heex cshtml razor xml', comments: [/<!--[^]*?(?:-->|$)/],
    strings: [/"(?<==")[^"]*"?/, /'(?<==')[^']*'?/, /(?<=[^=]>)[^<{}\s][^<{}]*/, /(?<=[^=]>\s{1,80})[^<{}\s][^<{}]*/],
  },
  yaml: { files: 'yml yaml', comments: [SPACED_HASH], strings: [DOUBLE, SINGLE] },
  config: { files: 'toml ini cfg conf properties env coveragerc', comments: [SPACED_HASH], strings: [...TRIPLE, DOUBLE, SINGLE] },
  json: { files: 'json jsonc json5 nycrc c8rc', comments: SLASHES, strings: [DOUBLE] },
  prose: { files: '', comments: [], strings: [] },
} satisfies Record<string, Syntax & { files: string }>;

export type Language = keyof typeof LANGUAGES;

export const TYPESCRIPT: Language[] = ['ts', 'tsx'];
export const JS: Language[] = ['js', ...TYPESCRIPT];
export const JVM: Language[] = ['java', 'kotlin', 'scala'];
export const EVERY = Object.keys(LANGUAGES) as Language[];
export const CODE: Language[] = EVERY.filter((language) => language !== 'json' && language !== 'prose');
/** Code that runs, as opposed to markup, styles, schemas and settings. */
export const PROGRAMS: Language[] = [...JS, ...JVM, 'python', 'go', 'rust', 'csharp', 'c', 'ruby', 'php', 'swift', 'dart', 'braces', 'elixir',
  'lua'];

const BY_ENDING = new Map(EVERY.flatMap((language) => LANGUAGES[language].files.split(' ').map((ending) => [ending, language] as const)));

export const syntaxOf = (language: Language): Syntax => LANGUAGES[language];

export function languageOf(file: string): Language {
  const name = path.posix.basename(file).toLowerCase();
  return name.startsWith('.env') ? 'config' : BY_ENDING.get(name.slice(name.lastIndexOf('.') + 1)) ?? 'prose';
}

/** The languages of a markup file's `<script>` and `<style>` blocks. */
export const BLOCKS = { script: 'ts', style: 'css' } satisfies Record<string, Language>;
