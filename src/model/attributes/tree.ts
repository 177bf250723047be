import { EMPTY_OBJECT, isJsonList, isJsonObject, JsonNumber, type JsonValue } from "../../json/value.js";
import {
  branchUnder,
  childrenOf,
  isCount,
  textOf,
  withEntries,
  type Branch,
  type FlatAttributes,
} from "./flat.js";

// Flat attributes as a tree, for code that has no schema: lists and maps go by their counts, and leaves stay text.

/** No provider nests blocks this deeply. */
const DEEPEST = 16;

export function readTree(flat: FlatAttributes, name: string): JsonValue | undefined {
  const branch = branchUnder(flat, name);
  return branch.start === branch.end ? textOf(flat, name) : readBranch(flat, branch, 0);
}

function readBranch(flat: FlatAttributes, branch: Branch, depth: number): JsonValue {
  if (branch.isLeaf) return flat.textAt(branch.start);
  const read = (child: Branch): JsonValue => readBranch(flat, child, depth + 1);
  const children = childrenOf(flat, branch, depth >= DEEPEST);
  const counter = children.findLast(isCount);
  const members = children.filter((child) => child !== counter);
  if (!counter) return new Map(members.map((member) => [member.name, read(member)]));

  // Format 2 counts a map under `#` too.
  if (counter.name === "%" || !members.every(({ name }) => /^~?-?\d+$/.test(name))) {
    const entries = childrenOf(flat, branch, true).filter(({ start }) => start !== counter.start);
    return new Map(entries.map((entry) => [entry.name, read(entry)]));
  }
  if (members.length === 0 && read(counter) === "1") return [EMPTY_OBJECT];
  return members.sort((a, b) => a.name.length - b.name.length).map(read);
}

/** A copy in which each of these top-level attributes is replaced. Null removes one. */
export function withTrees(flat: FlatAttributes, trees: ReadonlyMap<string, JsonValue>): FlatAttributes {
  const changes = new Map<string, string | undefined>();
  for (const [name, tree] of trees) {
    const { start, end } = branchUnder(flat, name);
    for (let position = start; position < end; position++) changes.set(flat.keyAt(position), undefined);
    changes.set(name, undefined);
    flatten(name, tree, false, changes);
  }
  return withEntries(flat, changes);
}

function flatten(
  key: string,
  value: JsonValue,
  isElement: boolean,
  entries: Map<string, string | undefined>,
): void {
  if (isJsonList(value)) {
    entries.set(`${key}.#`, String(value.length));
    value.forEach((element, index) => {
      flatten(`${key}.${String(index)}`, element, true, entries);
    });
  } else if (isJsonObject(value)) {
    // An object in a list is a block, which has no count. Any other is a map.
    if (!isElement) entries.set(`${key}.%`, String(value.size));
    for (const [name, member] of value) flatten(`${key}.${name}`, member, false, entries);
  } else if (value !== null) entries.set(key, value instanceof JsonNumber ? value.text : String(value));
}
