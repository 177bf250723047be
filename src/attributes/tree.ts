import { EMPTY_OBJECT, isJsonList, isJsonObject, JsonNumber, type JsonValue } from "../json/value.js";
import { findKey, rangeUnder, segmentAt, withEntries, type FlatAttributes } from "./flat.js";

// Flat attributes as a tree, for code that has no schema: lists and maps go by their counts, and leaves stay text.

/** No provider nests blocks this deeply. */
const DEEPEST = 16;

export function readTree(flat: FlatAttributes, key: string, depth = 0): JsonValue | undefined {
  const own = findKey(flat, key);
  const [start, end] = rangeUnder(flat, key);
  if (start === end) return own < 0 ? undefined : flat.textAt(own);

  const count = findKey(flat, `${key}.#`);
  const mapCount = findKey(flat, `${key}.%`);
  const members = new Map<string, number>();
  for (let position = start; position < end; position++) {
    if (position !== count && position !== mapCount)
      members.set(flat.keyAt(position).slice(key.length + 1), position);
  }
  const names = [...new Set(Array.from(members.keys(), (rest) => segmentAt(rest, 0)))];
  // Format 2 counts a map under `#` too.
  const isList = count >= 0 && names.every((name) => /^~?-?\d+$/.test(name));
  if (depth >= DEEPEST || (!isList && (mapCount >= 0 || count >= 0))) {
    return new Map(Array.from(members, ([rest, position]) => [rest, flat.textAt(position)]));
  }
  const read = (name: string): JsonValue => readTree(flat, `${key}.${name}`, depth + 1) ?? null;
  if (!isList) return new Map(names.map((name) => [name, read(name)]));
  if (names.length === 0 && flat.textAt(count) === "1") return [EMPTY_OBJECT];
  return names.sort((a, b) => a.length - b.length).map(read);
}

/** A copy in which each of these top-level attributes is replaced. Null removes one. */
export function withTrees(flat: FlatAttributes, trees: ReadonlyMap<string, JsonValue>): FlatAttributes {
  const changes = new Map<string, string | undefined>();
  for (const [name, tree] of trees) {
    const [start, end] = rangeUnder(flat, name);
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
