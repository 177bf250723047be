import { EMPTY_OBJECT, type JsonValue } from "../../json/value.js";
import {
  branchAt,
  branchUnder,
  childrenOf,
  isCount,
  textOf,
  type Branch,
  type FlatAttributes,
} from "./flat.js";

// Reads flat attributes without a schema.

/** What Terraform 0.11 stored for a value that wasn't known yet. */
const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";

/** No provider nests blocks this deeply. */
const DEEPEST = 16;

/** The text of an entry, or null where Terraform didn't know it yet. */
export function knownAt(flat: FlatAttributes, position: number): string | null {
  const text = flat.textAt(position);
  return text === UNKNOWN ? null : text;
}

/** The value at a path: lists and maps go by their counts, and leaves stay text. */
export function decodeAt(flat: FlatAttributes, path: string): JsonValue {
  const branch = branchAt(flat, path);
  return branch ? decode(flat, branch, 0) : null;
}

/** Whether `decodeAt` would give more than null. It decodes nothing below the path. */
export function hasValueAt(flat: FlatAttributes, path: string): boolean {
  const branch = branchAt(flat, path);
  if (!branch) return false;
  if (branch.isLeaf) return knownAt(flat, branch.start) !== null;
  return textOf(flat, `${path}.#`) !== UNKNOWN && textOf(flat, `${path}.%`) !== UNKNOWN;
}

/** The keys of the elements of the list or set at a path, in order. An element with no entries has the key 0. */
export function elementKeysAt(flat: FlatAttributes, path: string): string[] {
  const collection = collectionOf(flat, branchUnder(flat, path), "list");
  if (!collection) return [];
  return holdsOneEmptyElement(collection) ? ["0"] : inOrder(collection.members).map(({ name }) => name);
}

export interface Collection {
  /** Null where Terraform didn't know it yet. */
  readonly count: string | null;
  readonly countPosition: number;
  readonly members: Branch[];
}

/** Splits a branch into its count and its members. Without a count, it is no collection. */
export function collectionOf(
  flat: FlatAttributes,
  branch: Branch,
  kind: "list" | "map" | "map of primitives",
): Collection | undefined {
  const members = childrenOf(flat, branch, kind === "map of primitives");
  // Format 2 counted maps under `#`, and its upgrade can't tell a map with numeric keys from a list.
  const at = kind === "list" ? members.findIndex(isListCount) : members.findLastIndex(isCount);
  const counter = at < 0 ? undefined : members.splice(at, 1)[0];
  return counter && { count: knownAt(flat, counter.start), countPosition: counter.start, members };
}

export function holdsOneEmptyElement({ count, members }: Collection): boolean {
  return members.length === 0 && count === "1";
}

function isListCount({ isLeaf, name }: Branch): boolean {
  return isLeaf && name === "#";
}

/** Keys come sorted as text, so a stable sort by length puts numbers in order. */
function inOrder(members: Branch[]): Branch[] {
  return members.length > 1 ? members.sort((a, b) => a.name.length - b.name.length) : members;
}

function decode(flat: FlatAttributes, branch: Branch, depth: number): JsonValue {
  if (branch.isLeaf) return knownAt(flat, branch.start);
  const list = depth < DEEPEST ? collectionOf(flat, branch, "list") : undefined;
  if (list?.count === null) return null;
  if (list?.members.every(({ name }) => /^~?-?\d+$/.test(name))) {
    if (holdsOneEmptyElement(list)) return [EMPTY_OBJECT];
    return inOrder(list.members).map((member) => decode(flat, member, depth + 1));
  }
  const map = collectionOf(flat, branch, "map of primitives");
  if (map?.count === null) return null;
  const object = new Map<string, JsonValue>();
  for (const member of map?.members ?? childrenOf(flat, branch, depth >= DEEPEST)) {
    object.set(member.name, decode(flat, member, depth + 1));
  }
  return object;
}
