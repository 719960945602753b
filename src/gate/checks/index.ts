import * as z from 'zod';
import type { Finder } from '../finding';
import * as act from './act';
import * as command from './command';
import * as commitMessage from './commit-message';
import * as construct from './construct';
import * as dependency from './dependency';
import * as kept from './kept';
import * as obligation from './obligation';
import * as onlyPaths from './only-paths';
import * as protectedPaths from './protected';
import * as readOnly from './read-only';
import * as self from './self';
import * as symbol from './symbol';
import * as testIntegrity from './test-integrity';

const KINDS = [protectedPaths, onlyPaths, readOnly, command, act, obligation, commitMessage, dependency, symbol, construct, kept, testIntegrity, self];

type Schema = (typeof KINDS)[number]['schema'];

export const Check = z.discriminatedUnion('kind', KINDS.map(({ schema }) => schema) as [Schema, ...Schema[]]);
export type Check = z.infer<typeof Check>;

const finders = new Map(KINDS.map(({ schema, find }) => [schema.shape.kind.value, find as Finder<Check>]));

export const find: Finder<Check> = (check, effects, situation) => finders.get(check.kind)?.(check, effects, situation) ?? [];
