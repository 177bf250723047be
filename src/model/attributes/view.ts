import { EMPTY_OBJECT, isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { sortedByKey } from "../../util/order.js";
import type { FlatAttributes } from "./flat.js";
import { readTree, withTrees } from "./tree.js";
import { decodeTyped, type TypedAttributes } from "./typed.js";

/** New values by attribute name. Null removes one. */
export type Changes = Readonly<Record<string, JsonValue>>;

interface Stored {
  readonly typed: TypedAttributes | undefined;
  readonly flat: FlatAttributes | undefined;
}

/** Reads an object's attributes, or a block's, in the same way whether they are flat or typed. */
export class AttributeView {
  private constructor(private readonly lookUp: (name: string) => JsonValue | undefined) {}

  static of({ typed, flat }: Stored): AttributeView {
    if (flat && !typed) return new AttributeView((name) => readTree(flat, name));
    return AttributeView.ofBlock(typed ? decodeTyped(typed) : EMPTY_OBJECT);
  }

  static ofBlock(block: JsonObject): AttributeView {
    return new AttributeView((name) => block.get(name));
  }

  /** Null where there is none. */
  get(name: string): JsonValue {
    return this.lookUp(name) ?? null;
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  /** The empty string where there is none. */
  text(name: string): string {
    const value = this.get(name);
    return typeof value === "string" ? value : "";
  }

  isTrue(name: string): boolean {
    const value = this.get(name);
    return value === true || value === "true" || value === "1";
  }

  blocks(name: string): JsonObject[] {
    const value = this.get(name);
    return isJsonList(value) ? value.filter(isJsonObject) : [];
  }

  /** Those of `defaults` that the object has no value for. */
  missing(defaults: Changes): Changes {
    return Object.fromEntries(Object.entries(defaults).filter(([name]) => !this.has(name)));
  }
}

/** Whether a value is null, the empty string or an empty collection: the old SDK wrote these for "not set". */
export function isBlank(value: JsonValue): boolean {
  return (
    value === null ||
    value === "" ||
    (isJsonList(value) ? value.length : isJsonObject(value) && value.size) === 0
  );
}

export function blockWith(block: JsonObject, changes: Changes): JsonObject {
  return new Map(sortedByKey(new Map([...block, ...Object.entries(changes)])));
}

/** The object with these top-level attributes changed. It stays flat if it was flat. */
export function withChanges<T extends Stored>(object: T, changes: Changes): T {
  const { typed, flat } = object;
  if (flat && !typed) return { ...object, flat: withTrees(flat, new Map(Object.entries(changes))) };
  const changed = blockWith(typed ? decodeTyped(typed) : EMPTY_OBJECT, changes);
  return { ...object, typed: new Map([...changed].filter(([name]) => changes[name] !== null)) };
}
