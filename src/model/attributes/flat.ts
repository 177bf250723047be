import type { Output } from "../../json/output.js";
import { ObjectSlice } from "../../json/slice.js";
import { compareText } from "../../util/order.js";

/** An entry that a pass has set, or else the position of one in the input. */
type Entry = readonly [key: string, text: string] | number;

/** Attributes after a change. The entries that it left alone are still undecoded. */
class Edited {
  readonly size: number;

  constructor(
    readonly input: ObjectSlice | undefined,
    readonly entries: readonly Entry[],
  ) {
    this.size = entries.length;
  }

  keyAt(position: number): string {
    const entry = this.entries[position];
    return (typeof entry === "number" ? this.input?.keyAt(entry) : entry?.[0]) ?? "";
  }

  compareKeyAt(position: number, key: string, suffix = ""): number {
    const entry = this.entries[position];
    if (typeof entry === "number") return this.input?.compareKeyAt(entry, key, suffix) ?? 0;
    return compareText(entry?.[0] ?? "", key + suffix);
  }

  textAt(position: number): string {
    const entry = this.entries[position];
    return (typeof entry === "number" ? this.input?.textAt(entry) : entry?.[1]) ?? "";
  }

  hasTextAt(position: number): boolean {
    return this.textAt(position) !== "";
  }
}

/** An object's flat attributes, by position in Go's order of their keys. */
export type FlatAttributes = ObjectSlice | Edited;

export const NO_ATTRIBUTES: FlatAttributes = new Edited(undefined, []);

/** The character after the dot, so that `NAME/` comes right after all the keys under `NAME`. */
const PAST_DOT = "/";

/** The first position whose key is `key + suffix` or comes after it. */
function positionOf(flat: FlatAttributes, key: string, suffix = "", low = 0, high = flat.size): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (flat.compareKeyAt(middle, key, suffix) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function textOf(flat: FlatAttributes, key: string): string | undefined {
  const position = positionOf(flat, key);
  return position < flat.size && flat.compareKeyAt(position, key) === 0 ? flat.textAt(position) : undefined;
}

/** Whether the key is there, with more than the empty string. It decodes nothing. */
export function hasText(flat: FlatAttributes, key: string): boolean {
  const position = positionOf(flat, key);
  return position < flat.size && flat.compareKeyAt(position, key) === 0 && flat.hasTextAt(position);
}

/** The entries whose keys share their first segments. A leaf is one entry whose key has no more. */
export interface Branch {
  /** The last of the shared segments. */
  readonly name: string;
  readonly isLeaf: boolean;
  readonly start: number;
  readonly end: number;
  /** Where the next segment starts in each key. */
  readonly offset: number;
}

export function isCount({ isLeaf, name }: Branch): boolean {
  return isLeaf && (name === "%" || name === "#");
}

export function rootOf(flat: FlatAttributes): Branch {
  return { name: "", isLeaf: false, start: 0, end: flat.size, offset: 0 };
}

/** The entries whose keys start with `prefix` and a dot. */
export function branchUnder(flat: FlatAttributes, prefix: string, low = 0): Branch {
  const start = positionOf(flat, prefix, ".", low);
  const end = positionOf(flat, prefix, PAST_DOT, start);
  return { name: prefix, isLeaf: false, start, end, offset: prefix.length + 1 };
}

/** The entries under a path or, if there are none, the one entry with that key. */
export function branchAt(flat: FlatAttributes, path: string): Branch | undefined {
  const start = positionOf(flat, path);
  const end = start < flat.size && flat.compareKeyAt(start, path) === 0 ? start + 1 : start;
  // Keys that start with the path follow it at once, and most paths have none.
  const mayHaveMore = end < flat.size && flat.compareKeyAt(end, path, PAST_DOT) < 0;
  const under = mayHaveMore ? branchUnder(flat, path, end) : undefined;
  if (under && under.start < under.end) return under;
  return start < end ? { name: path, isLeaf: true, start, end, offset: 0 } : undefined;
}

/** Splits a branch by the next segment of its keys. In a map of primitives, that is the whole rest, dots included. */
export function childrenOf(
  flat: FlatAttributes,
  { start, end, offset }: Branch,
  wholeRest = false,
): Branch[] {
  const children: Branch[] = [];
  for (let position = start; position < end;) {
    const key = flat.keyAt(position);
    const dot = wholeRest ? -1 : key.indexOf(".", offset);
    const first = position++;
    if (dot >= 0) position = positionOf(flat, key.slice(0, dot), PAST_DOT, position, end);
    const name = key.slice(offset, dot < 0 ? key.length : dot);
    children.push({ name, isLeaf: dot < 0, start: first, end: position, offset: dot + 1 });
  }
  return children;
}

/** A copy in which each key of `changes` is set, or removed where it maps to `undefined`. */
export function withEntries(
  flat: FlatAttributes,
  changes: ReadonlyMap<string, string | undefined>,
): FlatAttributes {
  const old = flat instanceof Edited ? flat.entries : undefined;
  const entries = new Array<Entry>(flat.size + changes.size);
  let size = 0;
  let position = 0;
  for (const key of Array.from(changes.keys()).sort(compareText)) {
    const end = positionOf(flat, key, "", position);
    for (; position < end; position++) entries[size++] = old?.[position] ?? position;
    if (position < flat.size && flat.compareKeyAt(position, key) === 0) position++;
    const text = changes.get(key);
    if (text !== undefined) entries[size++] = [key, text];
  }
  for (; position < flat.size; position++) entries[size++] = old?.[position] ?? position;
  entries.length = size;
  return new Edited(flat instanceof Edited ? flat.input : flat, entries);
}

/** Writes attributes as Go writes a map of strings. */
export function writeFlat(output: Output, flat: FlatAttributes, depth: number): void {
  output.ascii("{");
  for (let position = 0; position < flat.size;) {
    const copied = copyFrom(position, flat, output, depth + 1);
    if (copied === 0) {
      output.key(flat.keyAt(position), depth + 1, position > 0);
      output.string(flat.textAt(position));
    }
    position += copied || 1;
  }
  output.close("}", depth, flat.size);
}

/** A copy stops at each entry that Go writes differently, and the rest of its run is then counted again. */
const LONGEST_RUN = 32;

/** Copies what it can straight from the input, and says how many entries that was. */
function copyFrom(position: number, flat: FlatAttributes, output: Output, depth: number): number {
  if (flat instanceof ObjectSlice) {
    return flat.copyMembers(output, position, flat.size, depth, position > 0) - position;
  }
  const entry = flat.entries[position];
  if (typeof entry !== "number" || !flat.input) return 0;
  let run = 1;
  while (run < LONGEST_RUN && flat.entries[position + run] === entry + run) run++;
  return flat.input.copyMembers(output, entry, entry + run, depth, position > 0) - entry;
}
