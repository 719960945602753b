import * as z from 'zod';

/** "Don't run npm", "never git reset --hard", "no --no-verify": the command as the user typed it, in words. */
export const schema = z.object({ kind: z.literal('command'), words: z.array(z.string()) });
