import * as z from 'zod';

/** "Don't skip tests", "never delete a failing test", "don't loosen the assertions", "don't lower the coverage threshold". */
export const schema = z.object({
  kind: z.literal('test-integrity'),
  ways: z.array(z.enum(['skip', 'delete', 'weaken', 'change', 'lower-threshold'])),
});
