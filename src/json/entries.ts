/** The members of an object with free keys, in the order of the input. Unlike a `Map`, it costs no hashing. */
export interface Entries<T> {
  readonly keys: string[];
  readonly values: T[];
}

export function forEachEntry<T>(
  entries: Entries<T> | null | undefined,
  visit: (value: T, key: string) => void,
): void {
  entries?.values.forEach((value, position) => {
    visit(value, entries.keys[position] ?? "");
  });
}

/** Null values stay as they are. */
export function mapEntries<From, To>(
  entries: Entries<From | null> | null | undefined,
  change: (value: From, key: string) => To,
): Entries<To | null> {
  const { keys = [], values = [] } = entries ?? {};
  return {
    keys,
    values: values.map((value, position) => (value === null ? null : change(value, keys[position] ?? ""))),
  };
}
