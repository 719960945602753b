// Conventions in words, and those that nearly any change brings along.
import { type Act, CLAUSES } from '../gate/acts';
import type { Construct } from '../gate/checks/construct';
import { DEFINITIONS } from '../gate/code/constructs';
import type { Precedent } from './precedent';

const EVERYDAY: Construct[] = [
  'type-annotation', 'semicolon', 'tab-indent', 'relative-import', 'lambda', 'async', 'loop', 'ternary', 'class', 'throw', 'try-catch', 'comment',
  'docstring', 'require', 'default-export', 'url-literal', 'px-unit', 'regex', 'global',
];

export function partsOf(convention: string): [kind: string, name: string] {
  const at = convention.indexOf(':');
  return [convention.slice(0, Math.max(at, 0)), convention.slice(at + 1)];
}

export const isEveryday = (convention: string): boolean => EVERYDAY.some((name) => convention === `construct:${name}`);

/** A noun, or for an act a clause. */
export function phraseOf(convention: string): string {
  const [kind, name] = partsOf(convention);
  if (kind === 'act') return Object.hasOwn(CLAUSES, name) ? CLAUSES[name as Act] : name;
  if (kind === 'swap') return name.replace(/ .*/, '');
  return kind === 'dependency' ? `the package ${name}` : Object.hasOwn(DEFINITIONS, name) ? DEFINITIONS[name as Construct].what : name;
}

export function ruleAgainst(convention: string): string {
  const [kind, name] = partsOf(convention);
  if (kind === 'swap') return `Write ${name.replace(/.* /, '')} rather than ${phraseOf(convention)}`;
  return `${kind === 'act' ? 'Run nothing that' : kind === 'dependency' ? 'Do not use' : 'Do not add'} ${phraseOf(convention)}`;
}

export const wordsOf = (text: string): string[] => text.slice(0, 4000).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether a text has its name, in the singular or the plural. */
export function isNamedIn(convention: string, text: string): boolean {
  const said = ` ${wordsOf(text).join(' ')} `;
  const name = convention === 'construct:print' && said.includes(' console log') ? 'console log' : wordsOf(partsOf(convention)[1]).join(' ');
  return name !== '' && ['', 's', 'ing'].some((ending) => said.includes(` ${name}${ending} `));
}

const NAME = /(?<![\w$'"`])[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*/g;

/** `swap:fetch api.get`, where a fix does no more than put one name for another. */
export function swapIn({ fix }: Precedent): string | undefined {
  const [from = [], to = []] = [fix?.from, fix?.to].map((text) => (text ? [...text.replace(/"[^"\n]*"|'[^'\n]*'/g, '').match(NAME) ?? []] : []));
  if (from.length !== to.length) return undefined;
  const swaps = new Set(from.flatMap((name, index) => (name === to[index] ? [] : [`swap:${name} ${to[index]}`])));
  return swaps.size === 1 ? [...swaps][0] : undefined;
}
