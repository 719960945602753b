import * as z from 'zod';

/** "Don't change anything yet". With `codeOnly` ("no code yet"), prose such as a plan may still be written. */
export const schema = z.object({ kind: z.literal('read-only'), codeOnly: z.boolean().optional() });
