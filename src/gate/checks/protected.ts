import * as z from 'zod';

/** "Leave db/ alone", "don't delete any files", "no new files", "never edit generated/ by hand". */
export const schema = z.object({
  kind: z.literal('protected'),
  paths: z.array(z.string()),
  ops: z.array(z.enum(['create', 'change', 'delete', 'move'])),
  byHand: z.boolean().optional(),
});
