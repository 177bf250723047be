import { MAX_SLICED_VALUES } from "../../json/limits.js";
import { composed } from "../../json/normalize.js";
import { asPlainDecimal } from "../../json/numbers.js";
import { EMPTY_OBJECT, type JsonObject, type JsonTemplate, type JsonValue } from "../../json/value.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { sortedByKey } from "../../util/order.js";
import { collectionOf, holdsOneEmptyElement, knownAt } from "./decode.js";
import { childrenOf, isCount, rootOf, type Branch, type FlatAttributes } from "./flat.js";
import { asSet } from "./sets.js";
import { Expanded, fillIn, stringAt } from "./typed.js";
import type { AttributeTypes, ValueType } from "./types.js";

/** A list may count this many elements that have no keys. Any more, and a count would decide how much is allocated. */
const MOST_EMPTY_ELEMENTS = 16;

/** An attribute that doesn't carry over. Its name has no indexes or map keys in it, as those may be values. */
export interface Loss {
  readonly name: string;
  /** What its value would have to be. Nothing, where the types have no place for it. */
  readonly expected?: string;
}

/** Nothing, once the blocks have more attributes than a state may hold. */
export type Expander = (
  flat: FlatAttributes,
  types: AttributeTypes,
) => { readonly typed: Expanded; readonly losses: readonly Loss[] } | undefined;

/**
 * Turns flat attributes into typed ones, as Terraform's own decoder does. The objects of one type mostly differ in
 * their strings alone, and then share the template of the one before them.
 */
export function createExpander(): Expander {
  const latest = new Map<AttributeTypes, Decoding>();
  // Each block gains every attribute of its schema, so the input's size doesn't bound the memory that they take.
  const budget = { values: MAX_SLICED_VALUES };
  return (flat, types) => {
    let decoding = latest.get(types);
    if (!decoding?.holdsFor(flat)) latest.set(types, (decoding = new Decoding(flat, types, budget)));
    if (budget.values < 0) return undefined;
    return { typed: new Expanded(decoding.template, flat), losses: decoding.losses };
  };
}

class Decoding {
  /** The typed attributes, with the position of its flat entry in the place of each string outside a set. */
  readonly template: JsonTemplate;
  readonly losses: Loss[] = [];
  /** The positions of the entries whose texts went into the template. */
  private readonly decisive: number[] = [];
  private keys: string[] | undefined = undefined;
  /** In a map of objects, a key with a dot in it looks like a key and an attribute. */
  private mapDepth = 0;

  constructor(
    private readonly flat: FlatAttributes,
    types: AttributeTypes,
    private readonly budget: { values: number },
  ) {
    this.template = this.object(rootOf(flat), "", types);
  }

  /** Whether decoding other attributes by the same types would give the same template and the same losses. */
  holdsFor(other: FlatAttributes): boolean {
    const { flat } = this;
    if (other.size !== flat.size) return false;
    const keys = (this.keys ??= Array.from({ length: flat.size }, (_, position) => flat.keyAt(position)));
    for (let position = 0; position < keys.length; position++) {
      if (other.keyAt(position) !== keys[position]) return false;
    }
    for (const position of this.decisive) if (other.textAt(position) !== flat.textAt(position)) return false;
    return true;
  }

  private object(branch: Branch, prefix: string, types: AttributeTypes): JsonTemplate {
    const blank = absentObject(types);
    if ((this.budget.values -= blank.size) < 0) return null;
    const object = new Map<string, JsonTemplate>(blank);
    const children = childrenOf(this.flat, branch);
    // What has a count was a map, whatever the schema says now, and its keys are part of its value.
    const hasKeys = prefix !== "" && (this.mapDepth > 0 || children.some(isCount));
    for (const child of children) {
      const type = object.has(child.name) ? types[child.name] : undefined;
      if (type) {
        const value = this.value(child, prefix + child.name, type);
        if (value !== null) object.set(child.name, value);
      } else if (!isCount(child)) this.drop(hasKeys ? prefix.slice(0, -1) : prefix + child.name);
    }
    return object;
  }

  private value(branch: Branch, name: string, type: ValueType): JsonTemplate {
    if (branch.isLeaf) return type === "string" ? branch.start : this.leaf(branch.start, name, type);
    if (typeof type === "string") return this.drop(name);
    if (type[0] === "object") return this.object(branch, `${name}.`, type[1]);

    const kind = type[0] !== "map" ? "list" : typeof type[1] === "string" ? "map of primitives" : "map";
    const collection = collectionOf(this.flat, branch, kind);
    if (!collection) return this.drop(name);
    const { count, countPosition, members } = collection;
    this.decisive.push(countPosition);
    if (count === null) return null;

    if (type[0] === "map") return this.map(members, name, type[1]);
    if (type[0] !== "set") return this.list(members, name, type, count);
    if (holdsOneEmptyElement(collection)) return [emptyElement(type[1])];
    // The order of a set, and which of its elements are equal, depend on their strings.
    return asSet(members.map((member) => fillIn(this.value(member, name, type[1]), this)));
  }

  fill(position: number): string | null {
    this.decisive.push(position);
    return stringAt(this.flat, position);
  }

  private leaf(position: number, name: string, type: Exclude<ValueType, "string">): JsonValue {
    this.decisive.push(position);
    const text = knownAt(this.flat, position);
    if (text === null) return null;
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

  private map(members: readonly Branch[], name: string, type: ValueType): JsonTemplate {
    const map = new Map<string, JsonTemplate>();
    this.mapDepth++;
    for (const member of members) map.set(composed(member.name), this.value(member, name, type));
    this.mapDepth--;
    return map.size === members.length ? map : this.misfit(name, "a map whose keys all differ");
  }

  private list(members: readonly Branch[], name: string, type: Sequence, count: string): JsonTemplate {
    const length = parseGoDecimal(count);
    const fits = typeof length === "number" && length >= 0 && length <= members.length + MOST_EMPTY_ELEMENTS;
    if (!fits || (type[0] === "tuple" && length !== type[1].length)) {
      return this.misfit(name, "a count that matches its elements");
    }
    const types = type[0] === "tuple" ? type[1] : new Array<ValueType>(length).fill(type[1]);
    const elements: JsonTemplate[] = types.map(absent);
    for (const member of members) {
      const index = Number(member.name);
      const elementType = String(index) === member.name ? types[index] : undefined;
      if (elementType) elements[index] = this.value(member, name, elementType);
      else this.drop(name);
    }
    return elements;
  }

  private drop(name: string): null {
    this.losses.push({ name });
    return null;
  }

  private misfit(name: string, expected: string): null {
    this.losses.push({ name, expected });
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
