import { NONE } from "../util/collections.js";
import { foldCase, PLAIN_JSON, UNKNOWN_FIELDS, type Layout } from "./layout.js";
import { MAX_VALUES } from "./limits.js";
import { MemberIndex } from "./member-index.js";
import { CLOSE_LIST, CLOSE_OBJECT, JsonError, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from "./scanner.js";
import { ObjectSlice } from "./slice.js";
import { Strings } from "./strings.js";
import { EMPTY_OBJECT, JsonNumber, type JsonPath, type JsonValue } from "./value.js";

export interface DuplicateKey {
  /** Of the object, or of the slice that holds it. */
  readonly path: JsonPath;
  readonly key: string;
  readonly offset: number;
}

export interface UnknownField {
  readonly path: JsonPath;
  readonly key: string;
  readonly value: JsonValue;
}

export interface JsonDocument {
  readonly value: unknown;
  readonly duplicates: readonly DuplicateKey[];
  readonly unknownFields: readonly UnknownField[];
}

/** Reads a whole document into what the layout describes. */
export function readJson(bytes: Buffer, layout: Layout): JsonDocument | JsonError {
  return caught(() => new Reader(bytes).document(layout));
}

/** Reads no further than one top-level field, in any letter case. */
export function readField(bytes: Buffer, name: string): JsonValue | undefined | JsonError {
  return caught(() => new Reader(bytes).field(name));
}

export function decodeSlice(slice: ObjectSlice): JsonValue {
  return new Reader(slice.bytes()).document(PLAIN_JSON).value as JsonValue;
}

function caught<T>(read: () => T): T | JsonError {
  try {
    return read();
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
}

class Reader {
  private readonly scanner: Scanner;
  private readonly strings: Strings;
  private readonly index: MemberIndex;
  private readonly path: (string | number)[] = [];
  private readonly duplicates: DuplicateKey[] = [];
  private readonly unknownFields: UnknownField[] = [];
  private valuesBuilt = 0;

  constructor(bytes: Buffer) {
    this.scanner = new Scanner(bytes);
    this.strings = new Strings(bytes);
    this.index = new MemberIndex(bytes, this.strings);
  }

  document(layout: Layout): JsonDocument {
    const value = this.value(layout);
    this.scanner.end();
    return { value, duplicates: this.duplicates, unknownFields: this.unknownFields };
  }

  field(name: string): JsonValue | undefined {
    const { scanner } = this;
    if (scanner.peek() !== OPEN_OBJECT) return undefined;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const key = this.strings.decode(scanner.key(), scanner.position);
      scanner.colon();
      if (foldCase(key) === name) return this.value(PLAIN_JSON) as JsonValue;
      this.skip(false);
    }
    return undefined;
  }

  private value(layout: Layout): unknown {
    const { scanner } = this;
    const lead = scanner.peek();
    const start = scanner.position;
    if (++this.valuesBuilt > MAX_VALUES) scanner.fail("too-many-values");
    if (lead === QUOTE) {
      scanner.string();
      return this.strings.decode(start, scanner.position);
    }
    if (lead === OPEN_LIST) return this.list((layout.kind === "list" && layout.item) || PLAIN_JSON);
    if (lead === OPEN_OBJECT) {
      if (layout.kind === "struct") return this.struct(layout);
      if (layout.kind === "slice") return this.slice();
      return this.map((layout.kind === "map" && layout.item) || PLAIN_JSON);
    }
    const word = scanner.scalar();
    return word === undefined
      ? new JsonNumber(scanner.bytes.toString(undefined, start, scanner.position))
      : word;
  }

  private valueAt(step: string | number, layout: Layout): unknown {
    this.path.push(step);
    const value = this.value(layout);
    this.path.pop();
    return value;
  }

  private list(item: Layout): readonly unknown[] {
    const { scanner } = this;
    if (!scanner.open(CLOSE_LIST)) return NONE;
    const items = [this.valueAt(0, item)];
    while (scanner.next(CLOSE_LIST)) items.push(this.valueAt(items.length, item));
    return items;
  }

  private map(item: Layout): ReadonlyMap<string, unknown> {
    const { scanner } = this;
    if (!scanner.open(CLOSE_OBJECT)) return EMPTY_OBJECT;
    const map = new Map<string, unknown>();
    do {
      const offset = scanner.key();
      this.addMember(map, this.strings.decode(offset, scanner.position), offset, item);
    } while (scanner.next(CLOSE_OBJECT));
    return map;
  }

  private addMember(map: Map<string, unknown>, key: string, offset: number, layout: Layout): unknown {
    const sizeBefore = map.size;
    this.scanner.colon();
    const value = this.valueAt(key, layout);
    if (map.set(key, value).size === sizeBefore) this.noteDuplicate(key, offset);
    return value;
  }

  private struct(layout: Layout): Record<string, unknown> {
    const { scanner } = this;
    const struct: Record<string, unknown> = { ...layout.blank };
    let seen = 0;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const offset = scanner.key();
      const key = this.strings.decode(offset, scanner.position);
      let position = fieldPosition(layout, key);
      if (position < 0) position = fieldPosition(layout, foldCase(key));
      const field = position < 0 ? undefined : layout.fields[position];
      if (field) {
        if (seen & (1 << position)) this.noteDuplicate(key, offset);
        seen |= 1 << position;
        scanner.colon();
        struct[field.name] = this.valueAt(field.name, field.layout);
      } else {
        const unknown = (struct[UNKNOWN_FIELDS] ??= new Map()) as Map<string, unknown>;
        const value = this.addMember(unknown, key, offset, PLAIN_JSON) as JsonValue;
        this.unknownFields.push({ path: [...this.path], key, value });
      }
    }
    return struct;
  }

  private slice(): ObjectSlice {
    const { scanner, index } = this;
    const start = scanner.position;
    const first = index.count;
    this.indexMembers(true);
    return new ObjectSlice(index, first, index.count - first, start, scanner.position);
  }

  /** Checks a value without building it. */
  private skip(checkKeys: boolean): void {
    const { scanner, index } = this;
    const lead = scanner.peek();
    if (lead === QUOTE) scanner.string();
    else if (lead === OPEN_OBJECT) {
      const first = index.count;
      this.indexMembers(checkKeys);
      index.count = first;
    } else if (lead === OPEN_LIST) {
      for (let more = scanner.open(CLOSE_LIST); more; more = scanner.next(CLOSE_LIST)) this.skip(checkKeys);
    } else scanner.scalar();
  }

  private indexMembers(checkKeys: boolean): void {
    const { scanner, index } = this;
    const first = index.count;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const keyStart = scanner.key();
      const keyEnd = MemberIndex.endOf(scanner.position, scanner.inGoForm);
      scanner.colon();
      const isString = scanner.peek() === QUOTE;
      const valueStart = scanner.position;
      this.skip(checkKeys);
      index.add(
        keyStart,
        keyEnd,
        valueStart,
        MemberIndex.endOf(scanner.position, isString && scanner.inGoForm),
      );
    }
    if (!checkKeys || index.firstOutOfOrder(first + 1) < 0) return;
    index.sort(first);
    // Once sorted, only equal keys are out of order.
    for (let at = index.firstOutOfOrder(first + 1); at >= 0; at = index.firstOutOfOrder(at + 1)) {
      this.noteDuplicate(index.key(at), index.keyStart(at));
    }
  }

  private noteDuplicate(key: string, offset: number): void {
    this.duplicates.push({ path: [...this.path], key, offset });
  }
}

function fieldPosition({ fields }: Layout, name: string): number {
  for (let position = 0; position < fields.length; position++)
    if (fields[position]?.name === name) return position;
  return -1;
}
