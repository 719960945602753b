import * as z from 'zod';

/** "Don't use axios" (`use`: import or add), "no new packages" (`add`, no names), "don't upgrade react", "keep lodash". */
export const schema = z.object({
  kind: z.literal('dependency'),
  op: z.enum(['use', 'add', 'upgrade', 'remove']),
  /** Empty for every package. `use` with no names means the standard library only. */
  names: z.array(z.string()),
  /** "No new runtime dependencies". */
  runtimeOnly: z.boolean().optional(),
});
