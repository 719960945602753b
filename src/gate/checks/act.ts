import * as z from 'zod';
import { ACTS } from '../acts';

/** "Never force push", "don't commit to main" (`branches`). */
export const schema = z.object({ kind: z.literal('act'), act: z.enum(ACTS), branches: z.array(z.string()).optional() });
