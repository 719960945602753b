import path from 'node:path';
import { groupBy } from '../changes';
import { type Declaration, declarationsOf, isPublic } from '../declarations';
import { JS } from '../languages';
import type { Span } from '../lexer';
import { piece, type Source, spanAt } from '../source';
import { type Fact, matched, named, type Reading, stillMentioned, UNLISTED } from './aspect';
import { routesOf } from './interfaces';

const KEY = /^(?:\.\.\.|\*\*)|^:?['"]?([\w$-]+)['"]?\s*(?::|=>|=(?!=)|$)/;
const SENDS = /(?:(?<!\bexpress|\bbodyParser)\.(?:json|send|JSON)|\b(?:jsonify|JsonResponse|JSONResponse|Response|json!|Ok|json_encode|Encode|writeJSON))\((?:\w{1,40}(?:\.\w{1,40})?, ?){0,2}(?:content=|data=|new )?(?!\))|\brender json: /;
const BUILDS = /(?:\breturn |=> ?\(|\b(?:response|resp|payload|body|out|result|data) ?:?= ?)(?=[{[]|dict\(|Map\.of\()/;
const OPENS = /\s{0,40}(?:gin\.H|fiber\.Map|echo\.Map|map\[string\](?:any|string|interface\{\})|dict|Map\.of)?[{[(]/y;
const SERVES_OTHERS = /route|api\b|handler|controller|view|serializ|present|dto|json|to_?dict|respon|payload|resolver|endpoint|server/i;
const DATA_TYPE = /(?:Dto|DTO|Response|Request|Payload|Event|Schema|Serializer|Out|Record|Message|Model|Entity)$/;
const INTERNAL_TYPE = /(?:Props|Options|Opts|State|Context|Service|Handler|Controller|Client|Server|Repository|Manager|Builder|Store|Cache)$/;
const WIRE_NAME = /json:"([\w-]+)|(?:rename ?= ?|alias ?= ?|Json(?:Property(?:Name)?|Key)\((?:name: )?|Serial(?:ized)?Name\()['"]([\w-]+)/;
const MAX_DEPTH = 8;

/** The keys of the object that opens at an offset, and of those within it. */
function keysAt(source: Source, at: number, owner?: string, depth = 0): Fact[] {
  const inList = source.code[at] === '[' && source.language !== 'php';
  return source.itemsAt(at).flatMap((item) => {
    const key = inList ? null : KEY.exec(source.bare.slice(item.start, Math.min(item.end, item.start + 100)).trimEnd());
    const inner = depth < MAX_DEPTH ? /[{[]/.exec(piece(source.code, item).slice(0, 120)) : null;
    return [
      ...(key ? [{ at: item.start, name: key[1] ?? UNLISTED, owner }] : []),
      ...(inner && !/\w$/.test(source.code.charAt(item.start + inner.index - 1).replace('H', '')) ? keysAt(source, item.start + inner.index, owner, depth + 1) : []),
    ];
  });
}

/** The objects that handlers send, owned by their function or route. */
function responseKeys(source: Source, declarations: Declaration[], anyFunction: boolean): Fact[] {
  const routes = routesOf(source);
  const functions = declarations.filter(({ kind, local }) => kind === 'function' && !local);
  const handlers = routes.map(({ at, name }) => ({ ...source.blockAt(at), name })).sort((a, b) => a.start - b.start);
  const ownerAt = (at: number): string | undefined => (spanAt(functions, at) ?? spanAt(handlers, at))?.name;
  const isApi = anyFunction || routes.length > 0 || SERVES_OTHERS.test(source.path);
  const built = source.find(BUILDS).filter(({ start }) => isApi || SERVES_OTHERS.test(ownerAt(start) ?? ''));
  let covered = 0;
  return [...source.find(SENDS), ...built].sort((a, b) => a.start - b.start).flatMap(({ start, end }) => {
    if (start < covered) return [];
    OPENS.lastIndex = end;
    const open = OPENS.test(source.code) ? OPENS.lastIndex - 1 : /^\w+=/.test(source.code.slice(end, end + 40)) ? end - 1 : undefined;
    if (open === undefined) return source.code[end] === '"' ? [] : [{ at: start, name: UNLISTED, owner: ownerAt(start) }];
    covered = source.bracketAt(open).end;
    return keysAt(source, open, ownerAt(start));
  });
}

/** A member by the name that it has on the wire. In a schema, its type and number belong to it. */
function memberOf(member: Declaration, source: Source): Fact & { tagged: boolean } {
  const { at, name, owner, lead, start, end } = member;
  const wire = WIRE_NAME.exec(lead + piece(source.bare, { start: at, end }))?.slice(1).find(Boolean);
  const isSchema = source.language === 'proto' || source.language === 'graphql';
  const value = isSchema ? source.plainAt({ start, end }).replace(/\([^()]*\)|\[deprecated.*|@.*/g, '') : undefined;
  return { at, name: wire ?? name, owner, value, tagged: isSchema || wire !== undefined };
}

const recordMembers = (source: Source, { parameters = [], name: owner }: Declaration): Fact[] =>
  parameters.map((span) => ({ at: span.start, owner, name: /\b(\w+)\s*(?:=|$)/.exec(piece(source.code, span))?.[1] ?? '' }));

/** The fields that others may read. With `all`, those of internal types and functions too. */
export function fieldsOf(source: Source, all: boolean): Fact[] | undefined {
  if (source.language === 'json' || source.language === 'yaml') {
    return all || /openapi|swagger|schema/i.test(source.path) ? matched(source, /(?<![\w-])([\w-]+)['"]?:/, 'bare') : [];
  }
  const declarations = declarationsOf(source);
  if (!declarations) return undefined;
  const members = declarations.filter(({ kind, local, parent }) => kind === 'value' && !local && parent && (parent.kind === 'type' || parent.parent))
    .flatMap((member) => {
      const fact = memberOf(member, source);
      const { owner = '', lead, parent } = member;
      const isData = (DATA_TYPE.test(owner) && !/\bstatic\b/.test(lead)) || /Serialize|@Data\b/.test(parent?.lead ?? '');
      return all || fact.tagged || isData || (isPublic(member, source) && !INTERNAL_TYPE.test(owner)) ? [fact] : [];
    });
  return [
    ...members,
    ...declarations.filter(({ kind }) => kind === 'type').flatMap((type) => recordMembers(source, type)),
    ...source.find(/\bfields ?= ?[[(]|\bz\.object\(\{/).flatMap(({ end }) => source.itemsAt(end - 1))
      .map((item) => ({ at: item.start, name: /\w+/.exec(piece(source.bare, item))?.[0] ?? '' })),
    ...responseKeys(source, declarations, all),
  ];
}

const spanText = (source: Source, span: Span | undefined): string => (span ? piece(source.code, span) : '');

/** A component's props: by its props type where the file has it, or else by what it takes from its first parameter. */
function propsOf(source: Source): Fact[] | undefined {
  const declarations = JS.includes(source.language) ? declarationsOf(source) : [];
  if (!declarations) return undefined;
  const members = groupBy(declarations.filter(({ parent, local }) => parent?.kind === 'type' && !local), ({ owner = '' }) => owner);
  const used = new Set<string>();
  const typed = (type: string, owner: string): Fact[] | undefined => members.get(type)
    ?.map(({ at, name, end }) => ({ at, name, owner, value: source.plainAt({ start: at + name.length, end }) }));
  const components = declarations.filter(({ kind, name, parent }) => kind === 'function' && /^[A-Z]/.test(name) && !parent)
    .flatMap(({ name: owner, at, end, parameters: [first] = [] }) => {
      const type = spanText(source, first && { start: at, end: first.end }).match(/\b[A-Z]\w*/g)?.find((word) => word !== owner && members.has(word));
      if (type && !used.has(type)) return used.add(type) && (typed(type, owner) ?? []);
      if (first && source.code[first.start] === '{') return keysAt(source, first.start, owner, MAX_DEPTH);
      const reads = source.find(/\bprops\.(\w+)/, 'code', { start: at, end }).map(({ start, groups: [name = ''] }) => ({ at: start, name, owner }));
      return first ? [...reads, { at, name: UNLISTED, owner }] : [];
    });
  const file = path.posix.parse(source.path).name;
  return [
    ...components,
    ...[...members.keys()].filter((type) => type.endsWith('Props') && !used.has(type)).flatMap((type) => typed(type, type.slice(0, -5) || file) ?? []),
    ...source.find(/\bdefineProps(?:<\{|\([{[])|^ {0,4}props: [{[]|\b(\w+)\.propTypes = \{/).flatMap(({ end, groups: [owner = file] }) =>
      (source.code[end - 2] === '<' ? source.find(/(?<=[{;,\n]\s{0,20})(\w+)\??:/, 'code', source.bracketAt(end - 1)).map(({ start }) => start) : source.itemsAt(end - 1).map(({ start }) => start))
        .map((at) => ({ at, owner, name: /\w+/.exec(source.bare.slice(at, at + 100))?.[0] ?? '' }))),
    ...matched(source, source.path.endsWith('.svelte') ? /\bexport let (\w+)/ : /@Input\(\) (\w+)/).map((fact) => ({ ...fact, owner: file })),
  ];
}

const KEY_MENTION = /['"]([\w$-]+)['"]|(?<![\w$])([\w$]+)\??(?::| ?=(?![=>]))/g;
const stillKey = stillMentioned((source) => Array.from(source.bare.matchAll(KEY_MENTION), ([, quoted, bare]) => quoted ?? bare ?? ''));

/** Aspects of the data that a file hands to others. */
export const FIELDS = {
  fields: {
    say: (name) => `the field ${name}`,
    facts: (source, symbol) => named(fieldsOf(source, symbol !== undefined), symbol),
    survives: (fact, change) => fact.value === undefined && !/^(go|rust|java|csharp|kotlin)$/.test(change.before.language) && stillKey(fact, change),
  },
  props: {
    say: (name) => `the prop ${name}`,
    facts: (source, symbol) => named(propsOf(source), symbol),
    serves: (old, fresh, exact) => !exact && (fresh === `?${old}` || fresh.startsWith(`${old}|`)),
  },
} satisfies Record<string, Reading>;
