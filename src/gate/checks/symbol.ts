import * as z from 'zod';
import { added, changesOf, findingsAt } from '../code/changes';
import { Near, onlyNear } from '../code/near';
import { symbolFinder } from '../code/symbols';
import type { Finder } from '../finding';

/** A piece of code, as the user typed it: `setTimeout`, `datetime.utcnow()`, `.then`, `Rc<RefCell>`, `<button>`, `#nosec`. */
export const schema = z.object({ kind: z.literal('symbol'), symbol: z.string(), near: Near });

export const find: Finder<z.infer<typeof schema>> = ({ symbol, near }, effects) => {
  const offsetsIn = symbolFinder(symbol);
  const uses = added(changesOf(effects), (source) => offsetsIn(source).map((at) => ({ at, name: symbol })));
  return onlyNear(near, effects, findingsAt(uses, () => ({ problem: `uses ${symbol}`, redo: `Write it without ${symbol}.` })));
};
