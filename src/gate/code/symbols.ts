import { CODE, JS } from './languages';
import { anyOf } from './patterns';
import { piece, type Source, spanAt } from './source';

const MAX_SYMBOL = 200;
const DIRECTIVE = anyOf(
  /^(?:\/[/*]|#\s|<!--)/i,
  /^[#@]?(?:ts-(?:ignore|nocheck|expect-error)|nosec|noqa|nolint|nosonar|todo$|fixme$|(?:type|pyright|pylint|rubocop|pragma): ?\w)/i,
  /-(?:disable|ignore)\b|^(?:istanbul|c8|v8) ignore/i,
);
/** Words that are only ever a function's name when people ban them, though code may have a variable or method of that name. */
const CALLS = /^(?:print|eval|exec|alert|confirm|prompt|fetch|sleep|exit|open|input|system|gets|panic|require|dd|dump)$/;
/** With arguments these are conversions; only without do they read the clock. */
const READS_CLOCK = /^new (?:Date|DateTime)\(\)$/;

const escape = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');
const isWord = (token: string): boolean => /^[\w$]/.test(token);

/** Tokens in order, whatever the layout between them. Brackets at the end stay open, so any arguments fit. */
function sequence(symbol: string): string {
  const open = READS_CLOCK.test(symbol) ? symbol : symbol.replace(/\( ?(?:\.\.\.|…)? ?\);?$/, '(').replace(/(?<=\w)>+$/, '');
  const tokens = open.match(/[\w$]+|[=!<>&|+*:-]+|\S/g) ?? [];
  const parts = tokens.map((token, index) => {
    if (isWord(token)) return `(?<![\\w$])${escape(token)}(?![\\w$])`;
    if (token === '.' && index > 0) return '[?!]?\\.';
    if (token === '(' && index > 0) return '(?:<[^()\\n]{1,80}>)?\\(';
    return /^[=!]=+$/.test(token) ? `(?<![=!<>])${token}(?!=)` : /['"]/.test(token) ? '[\'"`]' : escape(token);
  });
  return parts.join('\\s*') || '(?!)';
}

/** How a file may spell `time.sleep` after `from time import sleep`, `import time as t` or `import { sleep } from 'time'`. */
function respellings(symbol: string, source: Source): string[] {
  const [, module, member, rest = ''] = /^([\w.]+)\.(\w+)(\(.*)?$/.exec(symbol) ?? [];
  if (!module || !member || !source.text.includes(member)) return [];
  const from = escape(module);
  const lists = source.language === 'python' ? `^[ \\t]*from ${from} import (\\([^()]*|.*)`
    : JS.includes(source.language) ? `\\{([^{}]*)\\} *(?:from|= *require\\() *['"](?:node:)?${from}['"]` : '(?!)';
  const imported = new RegExp(`\\b${member}\\b(?: as (\\w+))?`).exec(new RegExp(lists, 'm').exec(source.bare)?.[1] ?? '');
  const alias = new RegExp(`\\bimport ${from} as (\\w+)`).exec(source.code)?.[1];
  return [...(imported ? [`(?<!\\.)${sequence((imported[1] ?? member) + (rest || '('))}`] : []),
    ...(alias ? [sequence(`${alias}.${member}${rest}`)] : [])];
}

function inComments(symbol: string): (source: Source) => number[] {
  const words = symbol.replace(/^(?:\/[/*]+|#|<!--)|(?:\*\/|-->)$/g, '').match(/[\w@-]+|\S/g) ?? [];
  // A directive leads its comment or follows another; further in, the comment only talks about it.
  const pattern = new RegExp(`(?:^|[#/*]|--)[ \\t]{0,9}@?${words.map(escape).join(' ?') || '(?!)'}(?!\\w)`, 'im');
  return (source) => source.comments.filter((span) => pattern.test(piece(source.text, span)) && source.isCode(span.start))
    .map(({ start }) => start);
}

/** A call of a built-in, not of a method that shares its name. Ruby and its like need no brackets. */
function callOf(name: string, { language }: Source): string {
  const owners = `window|globalThis|builtins${/sleep|exit|system|exec/.test(name) ? '|time|Thread|asyncio|sys|os|process' : ''}`;
  const opening = /^(ruby|elixir|shell)$/.test(language) ? '\\(| +[\\w"$]' : '!? ?\\(';
  return `(?<![\\w$]|->|(?<!\\b(?:${owners}))\\.|\\b(?:def|function|fn|func|fun) )${name}(?:${opening})`;
}

function patternOf(symbol: string, source: Source): string {
  const element = /^<([\w.-]+) ?\/?>?$/.exec(symbol)?.[1];
  const name = symbol.replace(/\(\)$/, '');
  if (element) return `<${escape(element)}(?![\\w.:-])`;
  if (CALLS.test(name)) return callOf(name, source);
  // In a style sheet a hyphen is part of a word.
  if (source.language === 'css' && /^[\w-]+$/.test(symbol)) return `(?<![\\w.-])${symbol}(?![\\w-])`;
  return [sequence(symbol), ...respellings(symbol, source)].join('|');
}

/** What leads up to a word that is searched for in a script, or that a test asks about. */
const SEARCHED = /\b(?:[ef]?grep|rg|ag|echo)(?: +-\S+)* +$/;
const ASKED_ABOUT = /\b(?:expect|mocked)\($/;

function isOnlyNamed(at: number, { code, language }: Source): boolean {
  const lead = code.slice(Math.max(0, at - 80), at);
  return /^(?:shell|yaml|hashes)$/.test(language) ? SEARCHED.test(lead)
    : JS.includes(language) && ASKED_ABOUT.test(lead) && /^[\w.]+\)\s*\.(?:not\.)?(?:to\w*Called|mock)/.test(code.slice(at, at + 200));
}

const inCode = (symbol: string) => (source: Source): number[] => {
  const pattern = new RegExp(patternOf(symbol, source), /^[a-z]{4,}$/.test(symbol) || source.language === 'sql' ? 'i' : '');
  return (/['"]/.test(symbol) ? source.findWithStrings(pattern) : source.find(pattern)).map(({ start }) => start)
    .filter((at) => source.isCode(at) && !isOnlyNamed(at, source));
};

/** SQL typed in capitals, such as `ON DELETE CASCADE`, lives in strings too. */
function inQueries(symbol: string): (source: Source) => number[] {
  const pattern = new RegExp(sequence(symbol));
  return (source) => source.find(pattern, 'bare').map(({ start }) => start).filter((at) => {
    const literal = spanAt(source.lexed().strings, at);
    return source.code[at] === ' ' && literal
      && /^\W*\w?\W*(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|TRUNCATE|WITH) /.test(source.text.slice(literal.start, literal.start + 60));
  });
}

/** Finds where a source uses a piece of code that the user typed. */
export function symbolFinder(typed: string): (source: Source) => number[] {
  const symbol = typed.trim();
  if (symbol.length > MAX_SYMBOL) return () => [];
  const finders = DIRECTIVE.test(symbol) ? [inComments(symbol)]
    : /^[A-Z][A-Z *]+$/.test(symbol) ? [inCode(symbol), inQueries(symbol)] : [inCode(symbol)];
  return (source) => (CODE.includes(source.language) ? finders.flatMap((finder) => finder(source)) : []);
}
