import * as z from 'zod';

/** A folder, and a session of its project: the latest, unless one is named. */
export const Where = z.object({ folder: z.string(), session: z.string().optional() });
export type Where = z.infer<typeof Where>;
