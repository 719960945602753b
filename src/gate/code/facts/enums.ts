import type { Span } from '../lexer';
import { perSource, piece, type Source } from '../source';
import type { Fact } from './aspect';

/** Languages in which a member without a value takes the number after the one before it. */
const COUNTS = /^(ts|tsx|c|csharp|rust)$/;

interface Enum {
  owner: string;
  members: Span[];
  /** Where counting starts, if not at 0. */
  first?: number;
}

function enumsOf(source: Source): Enum[] {
  if (source.language === 'python') {
    return source.find(/^class (\w+)\(([\w., ]{0,40})Enum\):\s*?\n([ \t]+)/).map(({ start, groups: [owner = '', base = '', indent] }) =>
      ({ owner, first: base.endsWith('Str') ? NaN : 1, members: source.find(new RegExp(`(?<=^${indent})\\w+ ?=.*`), 'code', source.blockAt(start)) }));
  }
  if (source.language === 'go') {
    return source.find(/^const \((?=\s*\w+ (\w+) = iota\b)/).map(({ end, groups: [owner = ''] }) =>
      ({ owner, members: source.find(/(?<=^[ \t]{1,20})\w.*/, 'code', source.bracketAt(end - 1)) }));
  }
  return source.find(/\benum (?:class )?(\w+)[\w: ]{0,40}\s{0,40}\{/).map(({ end, groups: [owner = ''] }) => ({
    owner,
    members: source.language === 'proto' ? source.find(/(?<!option )\b\w+ ?= ?-?\d+/, 'code', source.bracketAt(end - 1))
      : COUNTS.test(source.language) ? source.itemsAt(end - 1) : [],
  }));
}

/** Each member of an enum with its value, written or counted. In Rust, numbers matter only once one is written. */
export const enumMembersOf = (source: Source): Fact[] => enumsOf(source).flatMap(({ owner, members, first = 0 }) => {
  let next = first;
  const parts = members.map((span) => /^(\w+)\s*(?:\w+\s*)?(?:=([^]*))?$/.exec(piece(source.bare, span)));
  if (source.language === 'rust' && !parts.some((part) => part?.[2])) return [];
  return parts.includes(null) ? [] : members.map(({ start }, index) => {
    const [, name = '', written = ''] = parts[index] ?? [];
    const text = written.replace(/\s/g, '').replace(/\biota\b/, String(index)).replace(/^(?:enum\.)?auto\(\)$/, '').replace(/['`]/g, '"');
    const number = text === '' ? next : Number(text.replaceAll('_', ''));
    next = number + 1;
    // The fact lies after the name, since a member that is only renamed keeps its value.
    return { at: start + name.length, name, owner, value: Number.isNaN(number) ? text || undefined : String(number) };
  });
});

const membersIn = perSource((source) => new Set(enumMembersOf(source).map(({ owner, name }) => `${owner}.${name}`)));

export const isEnumMember = ({ owner, name }: Fact, source: Source): boolean => membersIn(source).has(`${owner}.${name}`);
