import * as z from 'zod';
import { added, changesOf, findingsAt } from '../code/changes';
import { Near, onlyNear } from '../code/near';
import { symbolFinder } from '../code/symbols';
import type { Finder } from '../finding';
import { perKey } from '../memo';

/** A piece of code, as the user typed it: `setTimeout`, `datetime.utcnow()`, `.then`, `Rc<RefCell>`, `<button>`, `#nosec`. */
export const schema = z.object({ kind: z.literal('symbol'), symbol: z.string(), near: Near });

const MAX_COMPILED = 2000;
const finderOf = perKey(symbolFinder, MAX_COMPILED);

export const find: Finder<z.infer<typeof schema>> = ({ symbol, near }, effects) => {
  const [{ mayAdd, offsetsIn }, changes] = [finderOf(symbol), changesOf(effects)];
  if (!changes.some(mayAdd)) return [];
  const uses = added(changes, (source) => offsetsIn(source).map((at) => ({ at, name: symbol })));
  return onlyNear(near, effects, findingsAt(uses, () => ({ problem: `uses ${symbol}`, redo: `Write it without ${symbol}.` })));
};
