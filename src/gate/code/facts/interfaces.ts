import { CODE, JS, PROGRAMS } from '../languages';
import { anyOf, inOrder } from '../patterns';
import { perSource, piece, type Source } from '../source';
import { type Fact, listedAt, matched, named, type Reading, stillMentioned, wordsIn } from './aspect';

const VERB = '(get|post|put|patch|delete|head|all|any|route|websocket)';
const CLIENT = '(?:axios|client|http|requests|httpx|session|cy)';
const QUOTED = String.raw`\(\s*(?:(?:value|path) ?= ?)?['"\x60]`;
const ADDRESS = String.raw`[^'"\x60\n]{0,200}`;
/** The groups are the method and the address. */
const ROUTES = [
  // A handler follows the address. A client's `api.get('/users')` has none.
  new RegExp(String.raw`\.(?<!\b${CLIENT}\.)${VERB}${QUOTED}(/${ADDRESS}).\s*,(?!\s*(?:\{|body|data|payload|\w+=(?!>)))`, 'i'),
  new RegExp(String.raw`(?:@(?:\w+\.)?|#\[)${VERB}${QUOTED}(/${ADDRESS})(?=.\s*(?:\)|,\s*\w+=))`),
  new RegExp(String.raw`(?:@|\[(?:Http)?|\.Map)(Get|Post|Put|Patch|Delete|Route|Request|Controller|Path)(?:Mapping)?${QUOTED}(${ADDRESS})`),
  new RegExp(String.raw`\bRoute::${VERB}${QUOTED}(${ADDRESS})`),
  inOrder(
    /\.(?:route|use|Route|Group|Mount|Handle|HandleFunc|nest)(?=\(\s*['"](?:[A-Z]+ )?\/)|(?<![.\w])(?:re_)?path(?=\(.{0,200}['"],)/,
    /\(\s*r?['"](?:([A-Z]+) )?([^'"\n]{0,200})/,
  ),
  /\b(get|post|put|patch|delete|resources?|namespace)(?<=^[ \t]{0,40}\w+) +['":]([\w/:*.-]+)/,
  inOrder(
    /()/,
    /<Route\b[^<>\n]{0,200}?\bpath=|\b(?:url_)?prefix=(?=.\/)|\bpath: ?(?=['"]\/[^.\n]{0,200}?['"],\s*(?:element|component|name))/,
    /['"]([^'"\n]{0,200})/,
  ),
];
const FILE_ROUTE = inOrder(
  /(?:^|\/)/,
  anyOf(
    /app\/(.*)\/(?:page|route)\.[jt]sx?|pages\/(api\/.*?|[a-z[][^.]*?)(?:\/index)?\.(?:[jt]sx?|vue|astro)/,
    /routes\/(.*)\/\+(?:page|server)\.\w+/,
  ),
  /$/,
);

/** A parameter's name is not part of the address. */
const address = (route: string): string =>
  `/${route.replace(/^\^|\$$/g, '').replace(/:\w+|\{[^{}/]*\}|<[^<>/]*>|\[[^[\]/]*\]/g, ':param').replace(/^\/|\/$/g, '')}`;

export const routesOf = perSource((source): Fact[] => {
  if (!PROGRAMS.includes(source.language) || source.text === '') return [];
  const byFile = FILE_ROUTE.exec(source.path)?.slice(1).find(Boolean)?.replace(/\([^()/]*\)\/?/g, '');
  return [
    ...ROUTES.flatMap((pattern) => source.findWithStrings(pattern)).map(({ start, groups: [verb = '', route = ''] }) =>
      ({ at: start, name: address(route), value: /^(get|post|put|patch|delete)$/i.test(verb) ? verb.toUpperCase() : undefined })),
    ...(byFile && JS.includes(source.language) ? [{ at: 0, name: address(byFile) }] : []),
  ];
});

const addresses = perSource((source) => new Set(routesOf(source).map(({ name }) => name)));
const stillQuoted = stillMentioned((source) => source.strings.map((span) => address(piece(source.text, span).slice(1, -1))));

function flagsOf(source: Source): Fact[] {
  const defined = source.findWithStrings(/(?:\b(?:add_argument|add_option|[oO]ption|requiredOption|on)|\.(?:long|alias))\(/).flatMap(({ end }) =>
    source.itemsAt(end - 1).filter(({ start }) => /^\[?"/.test(source.code.slice(start, start + 2))).flatMap((item) =>
      Array.from(piece(source.bare, item).matchAll(/(?<=^\[?['"](?:-\w[, |]{1,3})?|['"], ['"])--?[a-zA-Z][\w-]*/g), ([name]) =>
        ({ at: item.start, name }))));
  const worded = [
    /\b(?:p?flag|fs|flags|\w*Flags\(\))\.(?:String|Bool|Int|Uint|Float|Duration|Count|Var)\w*\((?:&[\w.]+, ?)?"([\w-]+)"/,
    /\.(?:option|long)\(['"](\w[\w-]*)['"]/,
    /#\[(?:arg|clap|structopt)\([^\]]{0,300}?\blong\b(?: ?= ?"([\w-]+)"|[^\]]{0,300}\]\s*(?:pub )?(\w+))/,
    /\b(\w+): [\w[\] |]{1,60}= typer\.Option\((?![^()]{0,200}"--)/,
  ].flatMap((pattern) => matched(source, pattern)).map(({ at, name }) => ({ at, name: `--${name.replaceAll('_', '-')}` }));
  const compared = matched(source, source.language === 'shell' ? /(?<=^[ \t]{0,40}|\|)(--?[a-z][\w-]*)(?=[|)=])/
    : /(?:==|\bcase|\bargv?s?\.(?:includes|indexOf)\() ?['"](--[\w-]+)['"]/);
  return [...defined, ...worded, ...compared];
}

const ENV_READ = anyOf(
  /(?:\bprocess\.env|\bimport\.meta\.env)\.([A-Z_\d]+)/,
  /\b(?:env|environ|ENV|getenv|Getenv|LookupEnv|GetEnvironmentVariable|get_env|env::var|env!)(?:\.(?:get|fetch))?[[(]\s*['"]([A-Z_\d]+)['"]/,
  /\benv:"([A-Z_\d]+)/,
);

function envOf(source: Source): Fact[] {
  if (/(?:^|\/)\.env|\.env$/.test(source.path)) return matched(source, /^(?:export )?([A-Z_\d]+)=/);
  if (/^(yaml|shell|hashes)$/.test(source.language)) return matched(source, /(?<=^[ \t]{1,40}(?:- )?|^export |^ENV )([A-Z][A-Z_\d]+)[=:]/);
  return matched(source, ENV_READ);
}

function columnsOf(source: Source): Fact[] {
  if (source.path.endsWith('.prisma')) return matched(source, /(?<=^[ \t]{1,9})(?:\w+ .{0,200}@map\("(\w+)|(\w+) +[A-Z])/);
  const created = source.language !== 'sql' ? [] : source.find(/\bcreate table (?:if not exists )?(?:\w+\.)?["`]?(\w+)["`]?\s*\(/i)
    .flatMap(({ end, groups: [owner] }) =>
    listedAt(source, end - 1).map((fact) => ({ ...fact, owner })));
  return [
    ...created.filter(({ name }) => !/^(?:constraint|primary|foreign|unique|check|index|key)$/i.test(name)),
    ...matched(source,
      /\b(\w+)(?:: ?Mapped\[.{1,60}\])? ?= ?(?:(?:\w+\.)?(?:Column|mapped_column)|models\.\w{0,30}(?:Field|Key))\(/)
      .map(({ at, name }) => ({ at, name: /^[^\n]*?(?:[cC]olumn\(|db_column=)['"](\w+)/.exec(source.bare.slice(at, at + 300))?.[1] ?? name })),
    ...matched(source, anyOf(
      /\b(?:t|table)(?:\.|->)(?:string|text|integer|bigint|boolean|datetime|timestamp|decimal|float|uuid|jsonb?)[ (]['":](\w+)/,
      /: (?:varchar|text|integer|serial|timestamp|boolean|uuid)\(['"](\w+)|@Column\(name ?= ?"(\w+)/,
    )),
  ];
}

const DROPS_COLUMN = anyOf(
  /\b(?:drop|rename) column (?:if exists )?["`]?(\w+)/i,
  /\b(?:drop|rename|remove)_?(?:column|field)[( ]\s*(?:model_name=)?(?:[:'"]\w+['"]?,\s*(?:\w+=)?)?[:'"](\w+)/i,
);
const UNDOES = /\b(?:def down(?:grade)?|(?:function|async) down|exports\.down|goose Down|migrate:down)\b/;
const UTILITY = anyOf(
  /[:[/]/,
  inOrder(
    /^-?/,
    anyOf(
      /[mp][trblxy]?|[wh]|z|gap|space|text|bg|font|border|rounded|shadow|flex|grid|items|justify|self|col|min|max|inline|block/,
      /hidden|relative|absolute|fixed|overflow|opacity|leading|tracking|top|left|right|bottom|inset|ring|transition|cursor|size/,
      /truncate|underline|d/,
    ),
    /(?:-|$)/,
  ),
);

function classesOf(source: Source): Fact[] {
  if (source.language === 'css') return matched(source, /(?<![\d)])\.(-?[a-zA-Z_][\w-]*)(?![\w-])(?=[^;{}]{0,300}\{)/, 'code');
  return matched(source, /\bclass(?:Name)?=['"]([^'"{}]{1,500})/).flatMap(({ at, name: list }) =>
    list.split(/\s+/).filter((name) => name && !UTILITY.test(name)).map((name) => ({ at, name })));
}

const stillAWord = stillMentioned(wordsIn);
const inCode = (factsOf: (source: Source) => Fact[]): Reading['facts'] =>
  (source, symbol) => (CODE.includes(source.language) ? named(factsOf(source), symbol) : []);

/** Names that the world outside the code relies on. */
export const INTERFACES = {
  'routes': {
    say: (name) => `the route ${name}`,
    facts: (source, symbol) =>
      routesOf(source).filter(({ name }) => !symbol?.includes('/') || `${name}/`.startsWith(`${address(symbol.replace(/^[A-Z]+ /, ''))}/`)),
    // It may now be spelt as a router's prefix and the rest.
    survives: (fact, change) => (!addresses(change.after).has(fact.name) && stillQuoted(fact, change)) || fact.name.split('/', 12)
      .some((_, index, parts) =>
      index > 1 && [parts.slice(0, index), ['', ...parts.slice(index)]].every((half) => addresses(change.after).has(half.join('/')))),
  },
  'flags': { say: (name) => `the option ${name}`, facts: inCode(flagsOf), survives: stillAWord },
  'env-vars': { say: (name) => `the environment variable ${name}`, facts: inCode(envOf), survives: stillAWord },
  'columns': {
    say: (name) => `the column ${name}`,
    facts: inCode(columnsOf),
    destroyers: (source, symbol) => {
      const undoing = /\.down\.sql$/.test(source.path) ? 0 : UNDOES.exec(source.text)?.index ?? Infinity;
      return inCode((each) => matched(each, DROPS_COLUMN, 'bare'))(source, undefined)
        ?.filter((fact) => fact.at < undoing && (symbol === undefined || named([fact], symbol.replace(/^\w+\./, '')).length > 0
          || source.bare.slice(Math.max(0, fact.at - 80), fact.at + 60).split(/\W+/).includes(symbol))) ?? [];
    },
  },
  'css-classes': { say: (name) => `the class ${name}`, facts: inCode(classesOf), survives: stillAWord },
  'test-ids': {
    say: (name) => `the test id ${name}`,
    facts: inCode((source) => matched(source, /\b(?:data-(?:test-?id|test|cy|qa)|testI[Dd])=\{?['"`]([^'"`\n]+)/)),
    survives: stillAWord,
  },
} satisfies Record<string, Reading>;
