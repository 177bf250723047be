export const NONE: readonly never[] = [];

/** Like `map`, but copies nothing when no item changes, which is the usual case. */
export function mapChanged<T>(items: readonly T[], change: (item: T, position: number) => T): readonly T[] {
  let changed: T[] | undefined;
  for (let i = 0; i < items.length; i++) {
    const item = items[i] as T;
    const result = change(item, i);
    if (result !== item) (changed ??= items.slice())[i] = result;
  }
  return changed ?? items;
}

export function isSameList<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  if (a !== b) for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The items without repeats. The array that is given may be given back. */
export function distinct<T>(items: T[]): T[] {
  return items.length > 1 ? [...new Set(items)] : items;
}

/** What `pick` gives for the items, each once. Neighbours in a state mostly give the same, which takes no hashing. */
export function setOf<T, V>(items: readonly T[], pick: (item: T) => V | undefined): Set<V> {
  const set = new Set<V>();
  let last: V | undefined;
  for (const item of items) {
    const value = pick(item);
    if (value !== last && value !== undefined) set.add((last = value));
  }
  return set;
}

/** A copy of `value` with one field replaced, or `value` itself when the field is that already. */
export function withField<T extends object, K extends keyof T>(value: T, field: K, replacement: T[K]): T {
  if (value[field] === replacement) return value;
  const copy = { ...value };
  copy[field] = replacement;
  return copy;
}

/** Looks up a name from a state, which may be `constructor` or `__proto__`. */
export function lookUp<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Remembers only the latest answer. */
export function memoizeLast<K, V>(compute: (key: K) => V): (key: K) => V {
  let lastKey: K | typeof compute = compute;
  let lastValue: V;
  return (key) => {
    if (key !== lastKey) {
      lastValue = compute(key);
      lastKey = key;
    }
    return lastValue;
  };
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  // Neighbours in a state mostly ask for the same, and comparing a key is cheaper than hashing it.
  return memoizeLast((key) => {
    let value = known.get(key) as V;
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value;
  });
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
