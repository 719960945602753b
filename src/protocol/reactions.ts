import * as z from 'zod';

export const ReactionsRequests = {
  /** These rows, counted from 0 with both ends included, stayed on screen. `version` is a digest of the text, with plain line feeds. */
  viewed: z.object({ file: z.string(), version: z.string(), rows: z.array(z.tuple([z.number(), z.number()])).max(200) }),
  /** An editor saved the file. Without `byHand`, only a tool had changed it. */
  saved: z.object({ file: z.string(), byHand: z.boolean() }),
  /** Files have changed in the folder, and it has been quiet since. */
  sweep: z.object({ folder: z.string() }),
};

export type ReactionsAnswers = Record<keyof typeof ReactionsRequests, null>;
