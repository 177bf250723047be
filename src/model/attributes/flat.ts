import type { Output } from "../../json/output.js";
import type { ObjectSlice } from "../../json/slice.js";
import { NONE } from "../../util/collections.js";
import { Edited } from "./edited.js";

/** An object's flat attributes, by position in Go's order of their keys. */
export type FlatAttributes = ObjectSlice | Edited;

export const NO_ATTRIBUTES: FlatAttributes = new Edited(undefined, NONE);

/** The character after the dot, so that `NAME/` comes right after all the keys under `NAME`. */
const PAST_DOT = "/";

/** The first position whose key is `key + suffix` or comes after it. */
function positionOf(flat: FlatAttributes, key: string, suffix: string): number {
  const found = flat.search(key, suffix);
  return found < 0 ? ~found : found;
}

export function textOf(flat: FlatAttributes, key: string): string | undefined {
  const position = flat.search(key);
  return position < 0 ? undefined : flat.textAt(position);
}

/** Whether the key is there, with more than the empty string. It decodes nothing. */
export function hasText(flat: FlatAttributes, key: string): boolean {
  const position = flat.search(key);
  return position >= 0 && flat.hasTextAt(position);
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
export function branchUnder(flat: FlatAttributes, prefix: string): Branch {
  const start = positionOf(flat, prefix, ".");
  const end = positionOf(flat, prefix, PAST_DOT);
  return { name: prefix, isLeaf: false, start, end, offset: prefix.length + 1 };
}

/** The entries under a path or, if there are none, the one entry with that key. */
export function branchAt(flat: FlatAttributes, path: string): Branch | undefined {
  const found = flat.search(path);
  const next = found < 0 ? ~found : found + 1;
  // Keys that start with the path follow it at once, and most paths have none.
  const under = next < flat.size && flat.keyAt(next).startsWith(path) ? branchUnder(flat, path) : undefined;
  if (under && under.start < under.end) return under;
  return found < 0 ? undefined : { name: path, isLeaf: true, start: found, end: next, offset: 0 };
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
    if (dot >= 0) position = positionOf(flat, key.slice(0, dot), PAST_DOT);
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
  return (flat instanceof Edited ? flat : new Edited(flat, NONE)).with(changes);
}

/** Writes attributes as Go writes a map of strings. */
export function writeFlat(output: Output, flat: FlatAttributes, depth: number): void {
  const input = flat instanceof Edited ? flat.input : flat;
  let position = 0;
  let count = 0;
  output.ascii("{");
  for (const { key, text, from, to } of flat instanceof Edited ? flat.changes : NONE) {
    if (position < from) input?.writeMembers(output, position, from, depth + 1, count > 0);
    count += from - position;
    position = to;
    if (text === undefined) continue;
    output.key(key, depth + 1, count++ > 0);
    output.string(text);
  }
  input?.writeMembers(output, position, input.size, depth + 1, count > 0);
  output.close("}", depth, flat.size);
}
