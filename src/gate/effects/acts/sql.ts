import path from 'node:path';
import { oneLine } from '../../../platform/text';
import type { Act } from '../../acts';
import { byName, Options } from '../options';
import type { Call } from '../shell/shell';
import { linesOf } from '../unknown';

/** Each pattern is tried on one statement. */
interface Language {
  statementsOf: (texts: readonly string[]) => string[];
  resets: RegExp;
  writes: RegExp;
}

/** Values and comments. Each takes an unclosed one too, so that nothing is scanned twice. */
const INERT = /'[^']*'?|"(?![\w$]*")[^"]*"?|(?<name>"[\w$]*")|--.*|\/\*[^]*?(?:\*\/|$)|\$(?<tag>\w{0,40})\$[^]*?(?:\$\k<tag>\$|$)/g;
/** A line for the client itself needs no semicolon. */
const ENDS = /;|^[ \t]*(?:GO[ \t\r]*$|[\\.](?!copy\b)[a-z!].*)/im;

const withoutInert = (text: string): string => text.replace(INERT, (_, name?: string) => name ?? ' ');

/** Without those of a transaction that is rolled back. */
function lasting(statements: readonly string[]): string[] {
  const kept: string[] = [];
  let begun: number | undefined;
  for (const statement of statements) {
    if (/^(begin|start transaction)\b/i.test(statement)) begun ??= kept.length;
    kept.push(statement);
    const undoes = /^(rollback|abort)( work| tran(saction)?)?$/i.test(statement);
    if (undoes) kept.length = begun ?? kept.length;
    if (undoes || /^commit\b/i.test(statement)) begun = undefined;
  }
  return kept;
}

const SQL: Language = {
  statementsOf: (texts) => withoutTemporary(lasting(texts.flatMap((text) => withoutInert(text).split(ENDS)).map(oneLine)).join(';')).split(';'),
  resets: /^(drop (database|schema|table)|truncate(?! ?\())\b/i,
  writes: /^(with .*[()] ?)?((insert|delete|grant) |replace into\b|update \S+ (\w+ )?set|(alter|drop|create) (?!temp)|\\?copy \S+ from)/i,
};

const CLIENTS = byName<Language>({
  'psql mysql mariadb sqlite3 sqlcmd duckdb clickhouse-client cockroach': SQL,
  'mongo mongosh': {
    statementsOf: (texts) => texts.map((text) => text.replace(/'[^']*'|"[^"]*"/g, '')),
    resets: /\.(dropDatabase|drop)\(/,
    writes: /\.(insert|update|delete|replaceOne|remove|findOneAnd|bulkWrite)\w{0,10}\(/,
  },
  'redis-cli': {
    statementsOf: (texts) => texts.flatMap(linesOf).map(oneLine),
    resets: /^flush(all|db)\b/i,
    writes: /^(del|unlink|[hm]?set|hdel|[lr]push|expire|[sz]add)\b/i,
  },
});

const ON_TABLES = /\b(?:(?:drop|alter|create) table(?: if(?: not)? exists)?|truncate(?: table)?|insert into|delete from|update) ([\w.#"]+(?:, ?[\w.#"]+)*)/gi;

/** A temporary table ends with the connection, so what is done to it is done to no database. */
function withoutTemporary(statements: string): string {
  const created = new Set(Array.from(statements.matchAll(/\bcreate temp(?:orary)? table (?:if not exists )?(\w+)/gi), ([, name]) => name));
  const isTemporary = (name: string): boolean => /^(?:(?:pg_temp(?:_\d+)?|temp)\.|#)/i.test(name) || created.has(name);
  return statements.replace(ON_TABLES, (all, names: string) => (names.replaceAll('"', '').split(/, ?/).every(isTemporary) ? '_' : all));
}

/** What the statements given to a database client do, whether they come as arguments, on its input or in a file. */
export function databaseActs({ args, operands, program, shell, stdin }: Call): Act[] {
  const client = CLIENTS.get(program) ?? (operands.includes('execute') && /^(prisma|wrangler)$/.test(program) ? SQL : undefined);
  if (!client) return [];
  const options = new Options(args, '-c --command -e --execute --eval -Q -f --file');
  const files = options.values('-f --file').map((name) => shell.read(name));
  // Redis takes one command as all its operands.
  const words = program === 'redis-cli' ? [operands.join(' ')] : [...options.values('-c --command -e --execute --eval -Q'), ...options.operands];
  const file = /^(sqlite3|duckdb)$/.test(program) ? options.operands[0] : undefined;
  if (operands.includes(':memory:') || (file !== undefined && shell.within(path.dirname(file)).isAside())) return [];
  const statements = client.statementsOf([...words, stdin, ...files].filter((text) => text !== undefined));
  const does = (pattern: RegExp): boolean => statements.some((statement) => pattern.test(statement));
  return does(client.resets) ? ['reset-database'] : does(client.writes) ? ['write-database'] : [];
}
