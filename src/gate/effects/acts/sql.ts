import path from 'node:path';
import type { Act } from '../../acts';
import { byName, Options } from '../options';
import type { Call } from '../shell/shell';

const SQL = {
  resets: /(^|;)\s?(drop\s+(database|schema|table)|truncate(?! ?\())\b/im,
  writes: /(^|;)\s?((insert|delete|grant)\s|replace\sinto\b|update\s\S+\s(\w+\s)?set|(alter|drop|create)\s(?!temp)|\\?copy\s\S+\sfrom)/im,
};

const CLIENTS = byName({
  'psql mysql mariadb sqlite3 sqlcmd duckdb clickhouse-client cockroach': SQL,
  'mongo mongosh': { resets: /\.(dropDatabase|drop)\(/, writes: /\.(insert|update|delete|replaceOne|remove|findOneAnd|bulkWrite)\w{0,10}\(/ },
  'redis-cli': { resets: /^flush(all|db)\b/im, writes: /^(del|unlink|[hm]?set|hdel|[lr]push|expire|[sz]add)\b/im },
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
  const given = [...options.values('-c --command -e --execute --eval -Q'), ...options.operands, stdin, ...files];
  const statements = given.join('\n').replace(/'[^']*'|--.*/g, ' ').replace(/[^\S\n]+/g, ' ').replace(/ ?\n\s*/g, '\n');
  const file = /^(sqlite3|duckdb)$/.test(program) ? options.operands[0] : undefined;
  const isThrowaway = operands.includes(':memory:') || (file !== undefined && shell.within(path.dirname(file)).isAside());
  const isRolledBack = /^\s?(begin|start transaction)\b/i.test(statements) && /\brollback ?;?\s?$/i.test(statements) && !/\bcommit\b/i.test(statements);
  if (isThrowaway || isRolledBack) return [];
  const lasting = withoutTemporary(statements);
  return client.resets.test(lasting) ? ['reset-database'] : client.writes.test(lasting) ? ['write-database'] : [];
}
