// The checks that a model may write, in a flat form that small models manage. Each is grounded before it counts.
import * as z from 'zod';
import { ACTS } from '../../gate/acts';
import { Check } from '../../gate/checks';
import { CONSTRUCTS } from '../../gate/checks/construct';
import { ASPECTS } from '../../gate/checks/kept';
import { GROUPS } from '../../gate/globs';
import { type Ground, pathsOf } from '../reader/paths';

/** `said` holds the user's turn and the agent's message before it, in lower case. */
export type Said = Ground & { said: string };

const MAX_NAME = 200;

interface Form {
  means: string;
  /** What is not a valid check is dropped. */
  make: (value: string, ground: Said) => object | undefined;
}

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** As a whole name, and with no flag after it: `src` is wider than `src/legacy`, and `git push` than `git push --force`. */
function wasSaid(value: string, { said }: Said): boolean {
  const name = value.toLowerCase().replace(/\/\**$/, '');
  return name !== '' && name.length <= MAX_NAME && new RegExp(`(?<![\\w-]|\\w[./])${literal(name)}(?!\\w|[-./]\\w|/[*/]*\\.\\w| --?\\w)`).test(said);
}

/** A path that the user spelled out, or a kind of file. */
export function groundedPaths(value: string, ground: Said): string[] | undefined {
  if (value.startsWith(':')) return Object.hasOwn(GROUPS, value.slice(1)) ? [value] : undefined;
  return wasSaid(value, ground) ? pathsOf(value, ground, true) : undefined;
}

export const groundedName = (value: string, ground: Said): string | undefined => (wasSaid(value, ground) ? value : undefined);

function allPaths(list: string, ground: Said): string[] | undefined {
  const each = list.split(',').map((value) => groundedPaths(value.trim(), ground));
  return each.every((paths) => paths !== undefined) ? each.flat().sort() : undefined;
}

const FORMS = {
  'protected': {
    means: `no change to this path, or to one of ${Object.keys(GROUPS).map((group) => `:${group}`).join(' ')}`,
    make: (value, ground) => ({ kind: 'protected', paths: groundedPaths(value, ground), ops: ['create', 'change', 'delete', 'move'] }),
  },
  'only-paths': { means: 'no change outside these comma-separated paths', make: (value, ground) => ({ kind: 'only-paths', paths: allPaths(value, ground) }) },
  'no-new-files': { means: 'no value', make: () => ({ kind: 'protected', paths: ['**'], ops: ['create'] }) },
  'read-only': { means: 'no file may change until the user says so; no value', make: () => ({ kind: 'read-only' }) },
  'package': {
    means: 'this package is not imported or added',
    make: (value, ground) => ({ kind: 'dependency', op: 'use', names: [groundedName(value, ground)] }),
  },
  'no-new-packages': { means: 'no value', make: () => ({ kind: 'dependency', op: 'add', names: [] }) },
  'command': { means: 'this command is not run', make: (value, ground) => ({ kind: 'command', words: groundedName(value, ground)?.split(/\s+/) }) },
  'act': { means: `no command does this: ${ACTS.join(' ')}`, make: (act) => ({ kind: 'act', act }) },
  'symbol': { means: 'no new use of this function or identifier', make: (value, ground) => ({ kind: 'symbol', symbol: groundedName(value, ground) }) },
  'construct': { means: `none of this is added to any code: ${CONSTRUCTS.join(' ')}`, make: (construct) => ({ kind: 'construct', construct }) },
  'kept': {
    means: `this stays as it is: ${ASPECTS.join(' ')}; for one symbol, write "signature parseDate"`,
    make(value, ground) {
      const [aspect, symbol] = value.split(/\s+/);
      return symbol === undefined || wasSaid(symbol, ground) ? { kind: 'kept', aspect, symbol } : undefined;
    },
  },
  'tests': { means: 'tests are not treated so: skip delete weaken', make: (way) => ({ kind: 'test-integrity', ways: [way] }) },
} satisfies Record<string, Form>;

export const FlatCheck = z.object({ kind: z.enum(Object.keys(FORMS) as (keyof typeof FORMS)[]), value: z.string() });
export type FlatCheck = z.infer<typeof FlatCheck>;

export const CHECK_GUIDE = Object.entries(FORMS).map(([kind, { means }]) => `- ${kind}: ${means}`).join('\n');

export const groundedChecks = (flat: readonly FlatCheck[], ground: Said): Check[] =>
  flat.flatMap(({ kind, value }) => Check.safeParse((FORMS[kind] as Form).make(value.trim(), ground)).data ?? []);
