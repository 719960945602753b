import * as z from 'zod';
import type { Action } from '../gate/action';
import { Edits, Name as path } from './limits';

const Written = z.strictObject({ path, content: z.string() }).transform((input): Action => ({ kind: 'write', ...input }));
const Replaced = z.object({ oldText: z.string(), newText: z.string() }).transform(({ oldText, newText }) => ({ old: oldText, new: newText }));

/** File tools of MCP servers, by the reference filesystem server's names. Strict, because a tool with a `repo` or `bucket` writes elsewhere. */
const MCP_TOOLS: Record<string, z.ZodType<Action>> = {
  write_file: Written,
  create_file: Written,
  edit_file: z.strictObject({ path, edits: Edits.pipe(z.array(Replaced)), dryRun: z.literal(false).optional() })
    .transform((input) => ({ kind: 'edit', path: input.path, edits: input.edits })),
  move_file: z.strictObject({ source: path, destination: path }).transform((input) => ({ kind: 'move', from: input.source, to: input.destination })),
  delete_file: z.strictObject({ path }).transform((input) => ({ kind: 'delete', ...input })),
  apply_patch: z.strictObject({ patch: z.string() }).transform((input) => ({ kind: 'patch', text: input.patch })),
};

/** Each agent puts the server's name before the tool's in its own way: `mcp__files__`, `mcp_files_`, `files-`, `files_` or `MCP:`. */
export const mcpAction = (tool: string, input: unknown): Action | undefined =>
  Object.entries(MCP_TOOLS).find(([name]) => ['_', '-', ':'].some((joint) => tool.endsWith(joint + name)))?.[1].safeParse(input).data;
