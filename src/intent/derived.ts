import { LRUCache } from 'lru-cache';

/** Values that are worked out from records. A record is replaced and never changed, so a value holds while its inputs are the same objects. */
export class Derived<T> {
  private readonly known = new LRUCache<string, { inputs: readonly unknown[]; value: T }>({ max: 64 });

  of(key: string, inputs: readonly unknown[], derive: () => T): T {
    const known = this.known.get(key);
    if (known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at])) return known.value;
    const value = derive();
    this.known.set(key, { inputs, value });
    return value;
  }
}
