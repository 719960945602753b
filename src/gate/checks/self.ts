import * as z from 'zod';

/** The built-in anchor: an agent does not loosen CodeDouble's mode, files or hook entries. */
export const schema = z.object({ kind: z.literal('self') });
