import type { Output } from "../json/output.js";
import { ObjectSlice } from "../json/slice.js";
import { writeJson } from "../json/write.js";
import { compareText, lowerBound, sortedByKey } from "../util/order.js";

/** Flat attributes by position, in Go's order of their keys. */
export interface FlatEntries {
  readonly size: number;
  keyAt(position: number): string;
  textAt(position: number): string;
}

class EditedEntries implements FlatEntries {
  readonly size: number;

  constructor(readonly entries: readonly (readonly [string, string])[]) {
    this.size = entries.length;
  }

  keyAt(position: number): string {
    return this.entries[position]?.[0] ?? "";
  }

  textAt(position: number): string {
    return this.entries[position]?.[1] ?? "";
  }
}

/** An object's flat attributes. They stay an undecoded slice of the input until a pass changes them. */
export type FlatAttributes = ObjectSlice | EditedEntries;

export const NO_ATTRIBUTES: FlatAttributes = new EditedEntries([]);

/** The first position whose key is `key` or comes after it. */
export function positionOf(flat: FlatEntries, key: string): number {
  return lowerBound(flat.size, (position) => compareText(flat.keyAt(position), key) < 0);
}

/** The position of a key, or -1. */
export function findKey(flat: FlatEntries, key: string): number {
  const position = positionOf(flat, key);
  return position < flat.size && flat.keyAt(position) === key ? position : -1;
}

/** The positions of the keys that start with `name` and a dot. */
export function rangeUnder(flat: FlatEntries, name: string): [start: number, end: number] {
  // The slash is the character after the dot.
  return [positionOf(flat, `${name}.`), positionOf(flat, `${name}/`)];
}

/** The part of `key` from `start` to the next dot. */
export function segmentAt(key: string, start: number): string {
  const dot = key.indexOf(".", start);
  return key.slice(start, dot < 0 ? undefined : dot);
}

/** A copy in which each key of `changes` is set, or removed where it maps to `undefined`. */
export function withEntries(
  flat: FlatEntries,
  changes: ReadonlyMap<string, string | undefined>,
): FlatAttributes {
  const entries: (readonly [string, string])[] = [];
  for (let position = 0; position < flat.size; position++) {
    const key = flat.keyAt(position);
    if (!changes.has(key)) entries.push([key, flat.textAt(position)]);
  }
  for (const [key, text] of changes) if (text !== undefined) entries.push([key, text]);
  return new EditedEntries(sortedByKey(entries));
}

/** The keys whose values are neither strings nor null. */
export function keysOfNonText(slice: ObjectSlice): string[] {
  const keys: string[] = [];
  for (let position = 0; position < slice.size; position++) {
    if (!slice.isTextAt(position)) keys.push(slice.keyAt(position));
  }
  return keys;
}

export function writeFlat(output: Output, flat: FlatAttributes, depth: number): void {
  if (flat instanceof ObjectSlice) flat.writeAsTextMap(output, depth);
  else writeJson(output, new Map(flat.entries), depth);
}
