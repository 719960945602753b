import * as z from 'zod';

/** A piece of code, as the user typed it: `setTimeout`, `datetime.utcnow()`, `.then`, `Rc<RefCell>`, `<button>`, `#nosec`. */
export const schema = z.object({ kind: z.literal('symbol'), symbol: z.string() });
