/** Changes the values of a legacy map. Null entries stay, for the last step to report. */
export function mapEntries<From, To>(
  entries: ReadonlyMap<string, From | null> | null | undefined,
  change: (value: From, key: string) => To,
): Map<string, To | null> {
  const changed = new Map<string, To | null>();
  entries?.forEach((value, key) => changed.set(key, value === null ? null : change(value, key)));
  return changed;
}
