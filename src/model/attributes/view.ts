import {
  EMPTY_OBJECT,
  isJsonList,
  isJsonObject,
  JsonNumber,
  type JsonObject,
  type JsonValue,
} from "../../json/value.js";
import { distinct, memoize } from "../../util/collections.js";
import { decodeAt, elementKeysAt, hasValueAt } from "./decode.js";
import type { NewValues } from "./edit.js";
import { childrenOf, rootOf, type FlatAttributes } from "./flat.js";
import { decodeTyped, typedAt, type TypedAttributes } from "./typed.js";

export interface Attributed {
  readonly typed: TypedAttributes | undefined;
  readonly flat: FlatAttributes | undefined;
}

/** Reads an object's attributes, or a block's, by path and in the same way whether they are flat or typed. */
export class AttributeView {
  private decoded: JsonObject | undefined = undefined;
  /** The patterns of rules and of advice mostly lead into the same few blocks. */
  private keysOf: ((list: string) => readonly string[]) | undefined = undefined;

  private constructor(
    private readonly flat: FlatAttributes | undefined,
    private readonly typed: TypedAttributes,
  ) {}

  static of({ typed, flat }: Attributed): AttributeView {
    return new AttributeView(typed ? undefined : flat, typed ?? EMPTY_OBJECT);
  }

  static ofBlock(block: JsonObject): AttributeView {
    return new AttributeView(undefined, block);
  }

  get isFlat(): boolean {
    return this.flat !== undefined;
  }

  /** The names of the top-level attributes. */
  names(): string[] {
    if (!this.flat) return [...(this.decoded ??= decodeTyped(this.typed)).keys()];
    return distinct(childrenOf(this.flat, rootOf(this.flat)).map(({ name }) => name));
  }

  /** Null where there is none. */
  get(path: string): JsonValue {
    return this.flat ? decodeAt(this.flat, path) : (this.typedAt(path) ?? null);
  }

  has(path: string): boolean {
    return this.flat ? hasValueAt(this.flat, path) : this.get(path) !== null;
  }

  /** Typed attributes have a key for all that their provider knew, even if it is null. */
  hasKey(path: string): boolean {
    return this.flat ? this.has(path) : this.typedAt(path) !== undefined;
  }

  /** Whether the block that the path leads into is there, and has no such key. */
  lacksKey(path: string): boolean {
    const parent = path.slice(0, Math.max(path.lastIndexOf("."), 0));
    return !this.hasKey(path) && (parent === "" || this.has(parent));
  }

  /** A string, number or boolean as flat attributes spell it, and the empty string for anything else. */
  text(path: string): string {
    const value = this.get(path);
    if (value instanceof JsonNumber) return value.text;
    return typeof value === "object" ? "" : String(value);
  }

  isTrue(path: string): boolean {
    const text = this.text(path);
    return text === "true" || text === "1";
  }

  blocks(path: string): JsonObject[] {
    const value = this.get(path);
    return isJsonList(value) ? value.filter(isJsonObject) : [];
  }

  /** The indexes of a list, or the hashes of a flat set. */
  elementKeys(path: string): string[] {
    if (this.flat) return elementKeysAt(this.flat, path);
    const value = this.typedAt(path);
    return isJsonList(value) ? value.map((_, index) => String(index)) : [];
  }

  /** The paths that a pattern such as `disk.*.size` stands for: one for each element, whether it has a value or not. */
  paths(pattern: string): string[] {
    const star = pattern.indexOf(".*");
    if (star < 0) return [pattern];
    const list = pattern.slice(0, star);
    const rest = pattern.slice(star + 2);
    const keys = (this.keysOf ??= memoize((path: string) => this.elementKeys(path)))(list);
    // A key that is itself a star would never end.
    const paths = keys.filter((key) => !key.startsWith("*")).map((key) => `${list}.${key}${rest}`);
    return rest.includes(".*") ? paths.flatMap((path) => this.paths(path)) : paths;
  }

  /** Those of `defaults` that the object has no value for. */
  missing(defaults: NewValues): NewValues {
    const missing: Record<string, NewValues[string]> = {};
    for (const pattern of Object.keys(defaults)) {
      for (const path of this.paths(pattern)) if (!this.has(path)) missing[path] = defaults[pattern] ?? null;
    }
    return missing;
  }

  private typedAt(path: string): JsonValue | undefined {
    return typedAt((this.decoded ??= decodeTyped(this.typed)), path);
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
