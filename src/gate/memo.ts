// Work that is done once: a check is compiled once, and the facts of a change are read once for all checks.

/** Computes on first use, and then lets go of what that took. */
export function once<T>(compute: () => T): () => T {
  let state: { compute: () => T } | { result: T } = { compute };
  return () => ('result' in state ? state : (state = { result: state.compute() })).result;
}

/** Computes once for each object, which must not change afterwards. */
export function perObject<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const results = new WeakMap<K, T>();
  return (key) => results.get(key) ?? (results.has(key) ? results : results.set(key, compute(key))).get(key) as T;
}

/** Computes once for each key, and starts afresh when it holds `limit` of them. */
export function perKey<K, T>(compute: (key: K) => T, limit = Infinity): (key: K) => T {
  const results = new Map<K, T>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as T;
    if (results.size >= limit) results.clear();
    return results.set(key, compute(key)).get(key) as T;
  };
}

let verdict: { memos: Map<unknown, unknown>; endings: (() => void)[] } | undefined;

/** The scope in which checks run. They share trees and analyses, which are dropped at its end. */
export function inOneVerdict<T>(run: () => T): T {
  const outer = verdict;
  const { endings } = (verdict = { memos: new Map(), endings: [] as (() => void)[] });
  try {
    return run();
  } finally {
    for (const end of endings) end();
    verdict = outer;
  }
}

export function atEndOfVerdict(end: () => void): void {
  if (!verdict) throw new Error('No verdict is under way.');
  verdict.endings.push(end);
}

/** Computes once for each key within a verdict, during which neither the effects nor the disk change. Outside one, every time. */
export function perVerdict<K, T>(compute: (key: K) => T): (key: K) => T {
  return (key) => {
    if (!verdict) return compute(key);
    if (!verdict.memos.has(compute)) verdict.memos.set(compute, perKey(compute));
    return (verdict.memos.get(compute) as typeof compute)(key);
  };
}
