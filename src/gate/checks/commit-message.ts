import * as z from 'zod';

/** "No co-author lines", "use conventional commits", "subjects under 50 characters", "start with PROJ-12". */
export const schema = z.object({
  kind: z.literal('commit-message'),
  without: z.array(z.enum(['attribution', 'emoji', 'body'])).optional(),
  withoutText: z.array(z.string()).optional(),
  conventional: z.boolean().optional(),
  prefix: z.string().optional(),
  maxSubject: z.number().optional(),
});
