import { composed } from "../../json/normalize.js";
import { asPlainDecimal } from "../../json/numbers.js";
import { EMPTY_OBJECT, type JsonObject, type JsonValue } from "../../json/value.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { sortedByKey } from "../../util/order.js";
import { childrenOf, isCount, rootOf, type Branch, type FlatAttributes } from "./flat.js";
import { asSet } from "./sets.js";
import type { AttributeTypes, ValueType } from "./types.js";

/** What Terraform 0.11 stored for a value that wasn't known yet. */
const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
/** A list may count this many elements that have no keys. Any more, and a count would decide how much is allocated. */
const MOST_EMPTY_ELEMENTS = 16;

/** Hears what doesn't carry over. A name has no indexes or map keys in it, as those may be values. */
export interface Losses {
  /** The types have no place for entries of this attribute. */
  readonly dropped: (name: string) => void;
  readonly misfit: (name: string, expected: string) => void;
}

/** Turns flat attributes into typed ones, as Terraform's own decoder does. */
export function expand(flat: FlatAttributes, types: AttributeTypes, losses: Losses): JsonObject {
  return new Expander(flat, losses).object(rootOf(flat), "", types);
}

class Expander {
  constructor(
    private readonly flat: FlatAttributes,
    private readonly losses: Losses,
  ) {}

  object(branch: Branch, prefix: string, types: AttributeTypes): JsonObject {
    const object = new Map<string, JsonValue>();
    absentObject(types).forEach((value, name) => object.set(name, value));
    for (const child of childrenOf(this.flat, branch)) {
      const type = object.has(child.name) ? types[child.name] : undefined;
      if (type) {
        object.set(
          child.name,
          this.value(child, prefix + child.name, type) ?? object.get(child.name) ?? null,
        );
      } else if (!isCount(child)) this.losses.dropped(prefix + child.name);
    }
    return object;
  }

  private value(branch: Branch, name: string, type: ValueType): JsonValue {
    if (branch.isLeaf) return this.leaf(this.flat.textAt(branch.start), name, type);
    if (typeof type === "string") return this.drop(name);
    if (type[0] === "object") return this.object(branch, `${name}.`, type[1]);

    const isMap = type[0] === "map";
    const children = childrenOf(this.flat, branch, isMap && typeof type[1] === "string");
    // Format 2 counted maps under `#`, and its upgrade can't tell a map with numeric keys from a list.
    const counter = isMap
      ? children.findLast(isCount)
      : children.find((child) => child.isLeaf && child.name === "#");
    if (!counter) return this.drop(name);
    const count = this.flat.textAt(counter.start);
    if (count === UNKNOWN) return null;
    const members = children.filter((child) => child !== counter);

    if (type[0] === "map") return this.map(members, name, type[1]);
    if (type[0] !== "set") return this.list(members, name, type, count);
    if (members.length === 0 && count === "1") return [emptyElement(type[1])];
    return asSet(members.map((member) => this.value(member, name, type[1])));
  }

  private leaf(text: string, name: string, type: ValueType): JsonValue {
    if (text === UNKNOWN) return null;
    if (type === "string") return composed(text);
    if (type === "number") return asPlainDecimal(text) ?? this.misfit(name, "a number");
    if (type === "bool") {
      if (text === "true" || text === "1") return true;
      return text === "false" || text === "0" ? false : this.misfit(name, "true or false");
    }
    if (type === "dynamic") {
      return this.misfit(name, "a value with a type of its own, which flat attributes can't hold");
    }
    return text === "" ? null : this.misfit(name, `a collection (${type[0]})`);
  }

  private map(members: readonly Branch[], name: string, type: ValueType): JsonValue {
    const map = new Map<string, JsonValue>();
    for (const member of members) map.set(composed(member.name), this.value(member, name, type));
    return map.size === members.length ? map : this.misfit(name, "a map whose keys all differ");
  }

  private list(members: readonly Branch[], name: string, type: Sequence, count: string): JsonValue {
    const length = parseGoDecimal(count);
    const fits = typeof length === "number" && length >= 0 && length <= members.length + MOST_EMPTY_ELEMENTS;
    if (!fits || (type[0] === "tuple" && length !== type[1].length)) {
      return this.misfit(name, "a count that matches its elements");
    }
    const types = type[0] === "tuple" ? type[1] : new Array<ValueType>(length).fill(type[1]);
    const elements = types.map(absent);
    for (const member of members) {
      const index = Number(member.name);
      const elementType = String(index) === member.name ? types[index] : undefined;
      if (elementType) elements[index] = this.value(member, name, elementType);
      else this.drop(name);
    }
    return elements;
  }

  private drop(name: string): null {
    this.losses.dropped(name);
    return null;
  }

  private misfit(name: string, expected: string): null {
    this.losses.misfit(name, expected);
    return null;
  }
}

type Sequence = Exclude<ValueType, string | readonly ["object", AttributeTypes]>;

/** An object has no count, so one without entries is still there, with nothing in it. */
function absent(type: ValueType): JsonValue {
  return typeof type !== "string" && type[0] === "object" ? absentObject(type[1]) : null;
}

const absentObjects = new WeakMap<AttributeTypes, JsonObject>();

function absentObject(types: AttributeTypes): JsonObject {
  let object = absentObjects.get(types);
  if (!object) {
    object = new Map(sortedByKey(Object.entries(types)).map(([name, type]) => [name, absent(type)]));
    absentObjects.set(types, object);
  }
  return object;
}

function emptyElement(type: ValueType): JsonValue {
  if (typeof type === "string" || type[0] === "tuple") return null;
  if (type[0] === "object") return new Map(Array.from(absentObject(type[1]).keys(), (name) => [name, null]));
  return type[0] === "map" ? EMPTY_OBJECT : [];
}
