import { composed } from "../json/normalize.js";
import { asPlainDecimal } from "../json/numbers.js";
import { JsonNumber, type JsonObject, type JsonValue } from "../json/value.js";
import { compactJson } from "../json/write.js";
import { parseGoDecimal } from "../util/go-integer.js";
import { compareText, lowerBound, sortedByKey } from "../util/order.js";
import { segmentAt, type FlatEntries } from "./flat.js";
import type { AttributeTypes, ValueType } from "./types.js";

/** What Terraform 0.11 stored for a value that wasn't known yet. */
const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
/** A list may count this many elements that have no keys. Any more, and a count would decide how much is allocated. */
const MOST_EMPTY_ELEMENTS = 16;
const BOOLEANS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

export interface Misfit {
  /** The attribute, without indexes and map keys: those may be values. */
  readonly name: string;
  readonly expected: string;
}

export interface Expansion {
  readonly attributes: JsonObject;
  /** Attributes with entries that the types have no place for. */
  readonly dropped: readonly string[];
  readonly misfits: readonly Misfit[];
}

/** Turns flat attributes into typed ones, as Terraform's own decoder does. */
export function expand(flat: FlatEntries, types: AttributeTypes): Expansion {
  const expander = new Expander(flat);
  const attributes = expander.object("", "", types);
  return { attributes, dropped: expander.unreadNames(types), misfits: expander.misfits };
}

const sortedTypes = new WeakMap<AttributeTypes, readonly (readonly [string, ValueType])[]>();

class Expander {
  readonly misfits: Misfit[] = [];
  private readonly keys: string[] = [];
  /** The position of each key. Reading a key takes it out, so what remains had no place. */
  private readonly unread = new Map<string, number>();

  constructor(private readonly flat: FlatEntries) {
    for (let position = 0; position < flat.size; position++) {
      const key = flat.keyAt(position);
      this.keys.push(key);
      this.unread.set(key, position);
    }
  }

  object(prefix: string, namePrefix: string, types: AttributeTypes): JsonObject {
    let sorted = sortedTypes.get(types);
    if (!sorted) sortedTypes.set(types, (sorted = sortedByKey(Object.entries(types))));
    const object = new Map<string, JsonValue>();
    for (const [name, type] of sorted) object.set(name, this.value(prefix + name, namePrefix + name, type));
    return object;
  }

  unreadNames(types: AttributeTypes): string[] {
    const names = new Set<string>();
    for (const key of this.unread.keys()) {
      const name = nameOf(key.split("."), ["object", types]);
      if (name !== undefined) names.add(name);
    }
    return [...names];
  }

  private take(key: string): string | undefined {
    const position = this.unread.get(key);
    if (position === undefined) return undefined;
    this.unread.delete(key);
    return this.flat.textAt(position);
  }

  private misfit(name: string, expected: string): null {
    this.misfits.push({ name, expected });
    return null;
  }

  private value(key: string, name: string, type: ValueType): JsonValue {
    const text = this.take(key);
    if (text === UNKNOWN) return null;
    if (typeof type === "string") return text === undefined ? null : this.primitive(text, name, type);
    if (text) return this.misfit(name, `a collection (${type[0]})`);
    if (type[0] === "object") return this.object(`${key}.`, `${name}.`, type[1]);

    // Format 2 counted maps under `#`, and its upgrade can't tell a map with numeric keys from a list.
    const count = (type[0] === "map" ? this.take(`${key}.%`) : undefined) ?? this.take(`${key}.#`);
    if (count === undefined || count === UNKNOWN) return null;
    if (type[0] === "map") return this.map(key, name, type[1]);
    if (type[0] === "set") return this.set(key, name, type[1], count);

    const length = parseGoDecimal(count);
    const most = this.membersOf(key, false).length + MOST_EMPTY_ELEMENTS;
    if (
      typeof length !== "number" ||
      length < 0 ||
      length > most ||
      (type[0] === "tuple" && length !== type[1].length)
    ) {
      return this.misfit(name, "a count that matches its elements");
    }
    const types = type[0] === "tuple" ? type[1] : new Array<ValueType>(length).fill(type[1]);
    return types.map((element, index) => this.value(`${key}.${String(index)}`, name, element));
  }

  private primitive(text: string, name: string, type: ValueType & string): JsonValue {
    if (type === "string") return composed(text);
    if (type === "number") return asPlainDecimal(text) ?? this.misfit(name, "a number");
    if (type === "bool") return BOOLEANS.get(text) ?? this.misfit(name, "true or false");
    return this.misfit(name, "a value with a type of its own, which flat attributes can't hold");
  }

  private map(key: string, name: string, type: ValueType): JsonValue {
    const members = this.membersOf(key, typeof type === "string");
    const map = new Map(
      members.map((member) => [composed(member), this.value(`${key}.${member}`, name, type)]),
    );
    return map.size === members.length ? map : this.misfit(name, "keys that Unicode takes as different");
  }

  private set(key: string, name: string, type: ValueType, count: string): JsonValue {
    const elements = this.membersOf(key, false).map((hash) => this.value(`${key}.${hash}`, name, type));
    if (elements.length === 0 && count === "1") return [emptyElement(type)];
    const distinct = new Map(elements.map((element) => [compactJson(element), element]));
    return [...distinct].sort(compareElements).map(([, element]) => element);
  }

  /** The names below a collection. In a map of primitives, the whole rest of a key is one name, dots included. */
  private membersOf(key: string, wholeRest: boolean): string[] {
    const { keys } = this;
    const prefix = `${key}.`;
    const members = new Set<string>();
    for (let at = lowerBound(keys.length, (i) => compareText(keys[i] ?? "", prefix) < 0); ; at++) {
      const member = keys[at];
      if (!member?.startsWith(prefix)) return [...members];
      if (this.unread.has(member))
        members.add(wholeRest ? member.slice(prefix.length) : segmentAt(member, prefix.length));
    }
  }
}

function emptyElement(type: ValueType): JsonValue {
  if (typeof type === "string" || type[0] === "tuple") return null;
  if (type[0] === "object")
    return new Map(sortedByKey(Object.entries(type[1])).map(([name]) => [name, null]));
  return type[0] === "map" ? new Map() : [];
}

/** Terraform's order for primitives, and some fixed order for the rest. */
function compareElements([aJson, a]: [string, JsonValue], [bJson, b]: [string, JsonValue]): number {
  if (a === null || b === null) return a === null ? 1 : -1;
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  return (a instanceof JsonNumber && Number(aJson) - Number(bJson)) || compareText(aJson, bJson);
}

/** The attribute that an unread key belongs to. Nothing, for the count that some writers give a block. */
function nameOf(segments: readonly string[], root: ValueType): string | undefined {
  const names: string[] = [];
  let type: ValueType | undefined = root;
  for (const segment of segments) {
    if (type === undefined || typeof type === "string" || type[0] === "tuple") break;
    if (type[0] !== "object") type = type[1];
    else if (segment === "%" || segment === "#") return undefined;
    else {
      names.push(segment);
      type = Object.hasOwn(type[1], segment) ? type[1][segment] : undefined;
    }
  }
  return names.join(".");
}
