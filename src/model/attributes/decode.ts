import { composed } from "../../json/normalize.js";
import { asPlainDecimal } from "../../json/numbers.js";
import { EMPTY_OBJECT, type JsonObject, type JsonValue } from "../../json/value.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { sortedByKey } from "../../util/order.js";
import {
  branchAt,
  branchUnder,
  childrenOf,
  isCount,
  rootOf,
  textOf,
  type Branch,
  type FlatAttributes,
} from "./flat.js";
import { asSet } from "./sets.js";
import type { AttributeTypes, ValueType } from "./types.js";

/** What Terraform 0.11 stored for a value that wasn't known yet. */
const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
/** A list may count this many elements that have no keys. Any more, and a count would decide how much is allocated. */
const MOST_EMPTY_ELEMENTS = 16;

/** An attribute that doesn't carry over. Its name has no indexes or map keys in it, as those may be values. */
export interface Loss {
  readonly name: string;
  /** What its value would have to be. Nothing, where the types have no place for it. */
  readonly expected?: string;
}

/** No provider nests blocks this deeply. */
const DEEPEST = 16;

/** Turns flat attributes into typed ones, as Terraform's own decoder does, and adds to `losses`. */
export function expand(flat: FlatAttributes, types: AttributeTypes, losses: Loss[]): JsonObject {
  return new Decoder(flat, losses).object(rootOf(flat), "", types);
}

/** The value at a path, for code that has no schema: lists and maps go by their counts, and leaves stay text. */
export function decodeAt(flat: FlatAttributes, path: string): JsonValue {
  const branch = branchAt(flat, path);
  if (!branch) return null;
  return branch.isLeaf ? known(flat.textAt(branch.start)) : new Decoder(flat).untyped(branch, 0);
}

/** Whether `decodeAt` would give more than null. It decodes nothing below the path. */
export function hasValueAt(flat: FlatAttributes, path: string): boolean {
  const branch = branchAt(flat, path);
  if (!branch) return false;
  if (branch.isLeaf) return flat.textAt(branch.start) !== UNKNOWN;
  return textOf(flat, `${path}.#`) !== UNKNOWN && textOf(flat, `${path}.%`) !== UNKNOWN;
}

/** The keys of the elements of the list or set at a path, in order. An element with no entries has the key 0. */
export function elementKeysAt(flat: FlatAttributes, path: string): string[] {
  const collection = new Decoder(flat).collection(branchUnder(flat, path), "list");
  if (!collection) return [];
  return holdsOneEmptyElement(collection) ? ["0"] : inOrder(collection.members).map(({ name }) => name);
}

interface Collection {
  /** Null where Terraform didn't know it yet. */
  readonly count: string | null;
  readonly members: Branch[];
}

function known(text: string): string | null {
  return text === UNKNOWN ? null : text;
}

function isListCount({ isLeaf, name }: Branch): boolean {
  return isLeaf && name === "#";
}

function holdsOneEmptyElement({ count, members }: Collection): boolean {
  return members.length === 0 && count === "1";
}

/** Keys come sorted as text, so a stable sort by length puts numbers in order. */
function inOrder(members: Branch[]): Branch[] {
  return members.sort((a, b) => a.name.length - b.name.length);
}

class Decoder {
  /** In a map of objects, a key with a dot in it looks like a key and an attribute. */
  private mapDepth = 0;

  constructor(
    private readonly flat: FlatAttributes,
    private readonly losses?: Loss[],
  ) {}

  /** Splits a branch into its count and its members. Without a count, it is no collection. */
  collection(branch: Branch, kind: "list" | "map" | "map of primitives"): Collection | undefined {
    const children = childrenOf(this.flat, branch, kind === "map of primitives");
    // Format 2 counted maps under `#`, and its upgrade can't tell a map with numeric keys from a list.
    const at = kind === "list" ? children.findIndex(isListCount) : children.findLastIndex(isCount);
    const counter = at < 0 ? undefined : children.splice(at, 1)[0];
    return counter && { count: known(this.flat.textAt(counter.start)), members: children };
  }

  untyped(branch: Branch, depth: number): JsonValue {
    if (branch.isLeaf) return known(this.flat.textAt(branch.start));
    const read = (member: Branch): JsonValue => this.untyped(member, depth + 1);
    const list = depth < DEEPEST ? this.collection(branch, "list") : undefined;
    if (list?.count === null) return null;
    if (list?.members.every(({ name }) => /^~?-?\d+$/.test(name))) {
      return holdsOneEmptyElement(list) ? [EMPTY_OBJECT] : inOrder(list.members).map(read);
    }
    const map = this.collection(branch, "map of primitives");
    if (map?.count === null) return null;
    const members = map?.members ?? childrenOf(this.flat, branch, depth >= DEEPEST);
    return new Map(members.map((member) => [member.name, read(member)]));
  }

  object(branch: Branch, prefix: string, types: AttributeTypes): JsonObject {
    const object = new Map(absentObject(types));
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

  private value(branch: Branch, name: string, type: ValueType): JsonValue {
    if (branch.isLeaf) return this.leaf(this.flat.textAt(branch.start), name, type);
    if (typeof type === "string") return this.drop(name);
    if (type[0] === "object") return this.object(branch, `${name}.`, type[1]);

    const kind = type[0] !== "map" ? "list" : typeof type[1] === "string" ? "map of primitives" : "map";
    const collection = this.collection(branch, kind);
    if (!collection) return this.drop(name);
    const { count, members } = collection;
    if (count === null) return null;

    if (type[0] === "map") return this.map(members, name, type[1]);
    if (type[0] !== "set") return this.list(members, name, type, count);
    if (holdsOneEmptyElement(collection)) return [emptyElement(type[1])];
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
    this.mapDepth++;
    for (const member of members) map.set(composed(member.name), this.value(member, name, type));
    this.mapDepth--;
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
    this.losses?.push({ name });
    return null;
  }

  private misfit(name: string, expected: string): null {
    this.losses?.push({ name, expected });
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
