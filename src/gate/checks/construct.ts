import * as z from 'zod';
import { added, changesOf, findingsAt } from '../code/changes';
import { DEFINITIONS } from '../code/constructs';
import { mayAdd, usesOf } from '../code/constructs/rows';
import { Near, onlyNear } from '../code/near';
import type { Effect } from '../effect';
import type { Finder, Finding } from '../finding';
import { perKey, perVerdict } from '../memo';

export const CONSTRUCTS = [
  'any-type', 'type-assertion', 'non-null-assertion', 'type-annotation', 'enum', 'var', 'class', 'class-component', 'inheritance',
  'default-export', 're-export', 'require', 'wildcard-import', 'relative-import', 'inline-import',
  'loose-equality', 'ternary', 'nested-ternary', 'then-chain', 'async', 'lambda', 'loop', 'recursion', 'regex', 'goto', 'global', 'eval',
  'print', 'sleep', 'try-catch', 'bare-except', 'broad-except', 'empty-catch', 'ignored-error', 'throw', 'unsafe', 'unwrap', 'panic',
  'comment', 'docstring', 'todo-comment', 'suppression', 'emoji', 'em-dash', 'semicolon', 'tab-indent',
  'inline-style', 'important', 'color-literal', 'px-unit', 'raw-html',
  'select-star', 'raw-sql', 'sql-interpolation', 'destructive-sql', 'old-formatting', 'secret-literal', 'url-literal', 'mock', 'snapshot-test',
  'latest-tag',
] as const;

export type Construct = (typeof CONSTRUCTS)[number];

/** A way of writing code that people ban by name: "no any", "no inline styles", "don't add comments". */
export const schema = z.object({ kind: z.literal('construct'), construct: z.enum(CONSTRUCTS), near: Near });

export const constructsAdded = perVerdict((effects: readonly Effect[]) => perKey((construct: Construct): Finding[] => {
  const [{ what, redo, rows }, changes] = [DEFINITIONS[construct], changesOf(effects)];
  if (!changes.some((change) => mayAdd(rows, change))) return [];
  const uses = added(changes, (source) => usesOf(rows, source).map((at) => ({ at, name: construct })));
  return findingsAt(uses, () => ({ problem: `adds ${what}`, redo }));
}));

export const find: Finder<z.infer<typeof schema>> = ({ construct, near }, effects) => onlyNear(near, effects, constructsAdded(effects)(construct));
