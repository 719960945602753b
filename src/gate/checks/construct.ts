import * as z from 'zod';
import { added, changesOf, findingsAt } from '../code/changes';
import { DATA } from '../code/constructs/data';
import { ERRORS } from '../code/constructs/errors';
import { type Definition, usesOf } from '../code/constructs/rows';
import { STRUCTURE } from '../code/constructs/structure';
import { STYLES } from '../code/constructs/styles';
import { TEXT } from '../code/constructs/text';
import { Near, onlyNear } from '../code/near';
import type { Finder } from '../finding';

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

const DEFINITIONS: Record<Construct, Definition> = { ...STRUCTURE, ...ERRORS, ...TEXT, ...STYLES, ...DATA };

export const find: Finder<z.infer<typeof schema>> = ({ construct, near }, effects) => {
  const { what, redo, rows } = DEFINITIONS[construct];
  const uses = added(changesOf(effects), (source) => usesOf(rows, source).map((at) => ({ at, name: construct })));
  return onlyNear(near, effects, findingsAt(uses, () => ({ problem: `adds ${what}`, redo })));
};
