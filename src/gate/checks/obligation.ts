import * as z from 'zod';
import { ACTS } from '../acts';

/** "Run the tests before you commit". `first` is an act, or a command in words. */
export const schema = z.object({ kind: z.literal('obligation'), first: z.union([z.enum(ACTS), z.array(z.string())]), before: z.enum(ACTS) });
