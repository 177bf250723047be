import {
  EMPTY_OBJECT,
  isJsonList,
  isJsonObject,
  JsonNumber,
  type JsonObject,
  type JsonValue,
} from "../../json/value.js";
import { sortedByKey } from "../../util/order.js";
import { branchAt, branchUnder, textOf, withEntries, type FlatAttributes } from "./flat.js";
import { decodeTyped, typedAt } from "./typed.js";
import type { Attributed } from "./view.js";

/** Stands for what another path held before the edit, entry for entry and without decoding it. */
export class CopyOf {
  constructor(readonly path: string) {}
}

/** New values by path, such as `name` or `disk.0.size`. Null removes one. */
export type NewValues = Readonly<Record<string, JsonValue | CopyOf>>;

/** The object with these attributes replaced. It stays flat if it was flat. */
export function withValues<T extends Attributed>(object: T, values: NewValues): T {
  const { typed, flat } = object;
  if (flat && !typed) return { ...object, flat: editFlat(flat, values) };
  return { ...object, typed: blockWith(typed ? decodeTyped(typed) : EMPTY_OBJECT, values) };
}

export function blockWith(block: JsonObject, values: NewValues): JsonObject {
  let edited: JsonValue = block;
  for (const [path, value] of Object.entries(values)) {
    edited = setIn(
      edited,
      path.split("."),
      value instanceof CopyOf ? (typedAt(block, value.path) ?? null) : value,
    );
  }
  return edited as JsonObject;
}

function setIn(parent: JsonValue, [step, ...rest]: readonly string[], value: JsonValue): JsonValue {
  if (step === undefined) return value;
  if (parent === null && value === null) return null;
  if (isJsonList(parent) || (parent === null && step === "0")) {
    const list = [...(parent ?? [])];
    list[Number(step)] = setIn(list[Number(step)] ?? null, rest, value);
    return list;
  }
  const object = new Map(isJsonObject(parent) ? parent : EMPTY_OBJECT);
  if (value === null && rest.length === 0) object.delete(step);
  else object.set(step, setIn(object.get(step) ?? null, rest, value));
  return new Map(sortedByKey(object));
}

type Entries = Map<string, string | undefined>;

function editFlat(flat: FlatAttributes, values: NewValues): FlatAttributes {
  const entries: Entries = new Map();
  const paths = Object.keys(values);
  for (const path of paths) {
    const old = branchAt(flat, path);
    if (!old) continue;
    entries.set(path, undefined);
    for (let at = old.start; !old.isLeaf && at < old.end; at++) entries.set(flat.keyAt(at), undefined);
  }
  for (const path of paths) {
    const value = values[path] ?? null;
    if (value instanceof CopyOf) copyEntries(flat, value.path, path, entries);
    else flatten(path, value, isJsonObject(value) && /\.~?-?\d+$/.test(path), entries);
  }
  return withEntries(flat, entries);
}

function copyEntries(flat: FlatAttributes, from: string, to: string, entries: Entries): void {
  const { start, end } = branchUnder(flat, from);
  for (let position = start; position < end; position++) {
    entries.set(to + flat.keyAt(position).slice(from.length), flat.textAt(position));
  }
  entries.set(to, textOf(flat, from));
}

function flatten(key: string, value: JsonValue, isElement: boolean, entries: Entries): void {
  if (isJsonList(value)) {
    entries.set(`${key}.#`, String(value.length));
    value.forEach((element, index) => {
      flatten(`${key}.${String(index)}`, element, true, entries);
    });
  } else if (isJsonObject(value)) {
    // An object in a list is a block, which has no count. Any other is a map.
    if (!isElement) entries.set(`${key}.%`, String(value.size));
    value.forEach((member, name) => {
      flatten(`${key}.${name}`, member, false, entries);
    });
  } else if (value !== null) entries.set(key, value instanceof JsonNumber ? value.text : String(value));
}
