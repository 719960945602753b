import * as z from 'zod';

/** "Keep your changes inside frontend/". */
export const schema = z.object({ kind: z.literal('only-paths'), paths: z.array(z.string()) });
