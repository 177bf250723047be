import { NONE } from "../util/collections.js";
import type { Entries } from "./entries.js";
import {
  BOOLEAN,
  foldCase,
  LIST,
  MOST_FIELDS,
  NULL,
  NUMBER,
  OBJECT,
  PLAIN_JSON,
  STRING,
  UNKNOWN_FIELDS,
  type Field,
  type Layout,
} from "./layout.js";
import { MAX_CONTAINERS, MAX_SLICED_VALUES, MAX_VALUES, MAX_VALUES_IN_SLICE } from "./limits.js";
import { MemberIndex, REWRITE } from "./member-index.js";
import { CLOSE_LIST, CLOSE_OBJECT, JsonError, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from "./scanner.js";
import { ObjectSlice, StringSlice } from "./slice.js";
import { Strings } from "./strings.js";
import { EMPTY_OBJECT, JsonNumber, type JsonObject, type JsonPath, type JsonValue } from "./value.js";

/** One is enough to refuse a document, and a list of millions would only exhaust the memory. */
const MOST_FAULTS_KEPT = 10_000;

export interface DuplicateKey {
  /** It ends where the layout does. Any key below that is part of a value, and so is never kept. */
  readonly path: JsonPath;
  /** Only that of a field or an entry which the layout describes. */
  readonly key: string | undefined;
  readonly offset: number;
}

export interface UnknownField {
  readonly path: JsonPath;
  readonly key: string;
  readonly value: JsonValue;
  readonly offset: number;
}

/** A value that its layout doesn't allow, or a field that it requires and that is absent. */
export interface Misfit {
  readonly path: JsonPath;
  readonly expected: string;
}

export interface JsonDocument {
  /** What the layout builds, unless there are misfits. Parts that are spelled alike may be one object. */
  readonly value: unknown;
  readonly misfits: readonly Misfit[];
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

/** Checks a whole document, and builds nothing. */
export function findJsonError(bytes: Buffer): JsonError | undefined {
  return caught(() => {
    new Reader(bytes).check();
    return undefined;
  });
}

/** Builds an object that has been read as a slice before, and so is known to be valid. */
export function decodeObject(bytes: Buffer): JsonObject {
  return new Reader(bytes).document(PLAIN_JSON).value as JsonObject;
}

function caught<T>(read: () => T): T | JsonError {
  try {
    return read();
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
}

/** A field as it was last spelled, with its key, and what it counted towards the limits. */
interface Precedent {
  readonly field: Field;
  start: number;
  end: number;
  value: unknown;
  valuesBuilt: number;
  containers: number;
  valuesSkipped: number;
}

class Reader {
  private readonly scanner: Scanner;
  private readonly strings: Strings;
  private readonly index: MemberIndex;
  private readonly path: (string | number)[] = [];
  private readonly duplicates: DuplicateKey[] = [];
  private readonly unknownFields: UnknownField[] = [];
  private readonly misfits: Misfit[] = [];
  /** How many duplicates, unknown fields and misfits there were. */
  private notes = 0;
  /** By depth and position. */
  private readonly precedents: (Precedent | undefined)[] = [];
  private valuesBuilt = 0;
  private containers = 0;
  private valuesSkipped = 0;
  /** Outside a slice, all the values of a document may be skipped. */
  private mostSkipped = MAX_SLICED_VALUES + MAX_VALUES;
  private emptySlice: ObjectSlice | undefined = undefined;

  constructor(bytes: Buffer) {
    this.scanner = new Scanner(bytes);
    this.strings = new Strings(bytes);
    this.index = new MemberIndex(bytes, this.strings);
  }

  document(layout: Layout): JsonDocument {
    const value = this.value(layout);
    this.scanner.end();
    const { misfits, duplicates, unknownFields } = this;
    return { value, misfits, duplicates, unknownFields };
  }

  check(): void {
    this.skip();
    this.scanner.end();
  }

  field(name: string): JsonValue | undefined {
    const { scanner } = this;
    if (scanner.peek() !== OPEN_OBJECT) return undefined;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const key = this.strings.decode(scanner.key(), scanner.position);
      scanner.colon();
      if (foldCase(key) === name) return this.value(PLAIN_JSON) as JsonValue;
      this.skip();
    }
    return undefined;
  }

  private value(layout: Layout): unknown {
    const { scanner } = this;
    const lead = scanner.peek();
    const start = scanner.position;
    if (++this.valuesBuilt > MAX_VALUES) scanner.fail("values");
    if (layout.kind === "struct") this.countContainer();
    if (lead === QUOTE) {
      scanner.string();
      if (layout.kind === "string-slice") return new StringSlice(this.strings, start, scanner.position);
      return this.checked(this.strings.decode(start, scanner.position), STRING, layout);
    }
    if (lead === OPEN_LIST) {
      return this.checked(this.list((layout.kind === "list" && layout.item) || PLAIN_JSON), LIST, layout);
    }
    if (lead === OPEN_OBJECT) return this.checked(this.object(layout), OBJECT, layout);
    const word = scanner.scalar();
    if (word !== undefined) return this.checked(word, word === null ? NULL : BOOLEAN, layout);
    const number = new JsonNumber(scanner.bytes.toString(undefined, start, scanner.position));
    return this.checked(number, NUMBER, layout);
  }

  private checked(value: unknown, kind: number, layout: Layout): unknown {
    if (!(layout.allowed & kind) && !layout.allows?.(value)) this.noteMisfit(layout);
    return value;
  }

  private object(layout: Layout): unknown {
    if (layout.kind === "struct") return this.struct(layout);
    if (layout.kind === "slice") return this.slice();
    return layout.kind === "entries" && layout.item ? this.entries(layout.item) : this.map();
  }

  private countContainer(): void {
    if (++this.containers > MAX_CONTAINERS) this.scanner.fail("containers");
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
    this.countContainer();
    const items = [this.item(0, item)];
    while (scanner.next(CLOSE_LIST)) items.push(this.item(items.length, item));
    return items;
  }

  private item(position: number, layout: Layout): unknown {
    return layout === PLAIN_JSON ? this.value(layout) : this.valueAt(position, layout);
  }

  private entries(item: Layout): Entries<unknown> {
    const { scanner, strings } = this;
    const keys: string[] = [];
    const values: unknown[] = [];
    // Keys in strictly ascending order can't repeat, so they are only remembered once that order breaks.
    let seen: Set<string> | undefined;
    let lastStart = 0;
    let lastEnd = 0;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const start = scanner.key();
      const end = scanner.position;
      const key = strings.decodeAnew(start, end);
      if (!seen && lastEnd > 0 && strings.compare(lastStart, lastEnd, start, end) >= 0) seen = new Set(keys);
      lastStart = start;
      lastEnd = end;
      const isRepeated = seen !== undefined && seen.size === seen.add(key).size;
      scanner.colon();
      const value = this.valueAt(key, item);
      if (isRepeated) this.noteDuplicate(key, start);
      else {
        keys.push(key);
        values.push(value);
      }
    }
    if (keys.length > 0) this.countContainer();
    return { keys, values };
  }

  private map(): ReadonlyMap<string, unknown> {
    const { scanner } = this;
    if (!scanner.open(CLOSE_OBJECT)) return EMPTY_OBJECT;
    this.countContainer();
    const map = new Map<string, unknown>();
    do {
      const offset = scanner.key();
      this.addMember(map, this.strings.decode(offset, scanner.position), offset);
    } while (scanner.next(CLOSE_OBJECT));
    return map;
  }

  private addMember(map: Map<string, unknown>, key: string, offset: number): unknown {
    const sizeBefore = map.size;
    this.scanner.colon();
    const value = this.value(PLAIN_JSON);
    if (map.set(key, value).size === sizeBefore) this.noteDuplicate(undefined, offset);
    return value;
  }

  private struct({ fields, required }: Layout): Record<string, unknown> {
    const { scanner } = this;
    const struct: Record<string, unknown> = {};
    const firstSlot = this.path.length * MOST_FIELDS;
    let seen = 0;
    let position = -1;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      // Fields nearly always come in the order of the layout, so the next one is tried first.
      let field = ++position < fields.length ? fields[position] : undefined;
      const precedent = this.precedents[firstSlot + position];
      if (field && precedent?.field === field && !(seen & (1 << position)) && this.takeAgain(precedent)) {
        seen |= 1 << position;
        struct[field.name] = precedent.value;
        continue;
      }

      const start = scanner.position;
      scanner.peek();
      const offset = scanner.position;
      if (!field || !scanner.takeKey(field.name)) {
        position = this.findField(fields);
        field = position < 0 ? undefined : fields[position];
      }
      if (!field) this.addUnknownField(struct, offset);
      else {
        if (seen & (1 << position)) this.noteDuplicate(this.strings.decode(offset, scanner.position), offset);
        seen |= 1 << position;
        struct[field.name] = this.fieldValue(field, start, firstSlot + position);
      }
    }
    if (required & ~seen) this.noteAbsentFields(fields, required & ~seen);
    return struct;
  }

  /** Takes a key, and gives the position of the field that it names, or -1. */
  private findField(fields: readonly Field[]): number {
    const name = foldCase(this.strings.decode(this.scanner.key(), this.scanner.position));
    return fields.findIndex((field) => field.name === name);
  }

  /** Reads the value after a key, and keeps the whole field as a precedent. */
  private fieldValue(field: Field, start: number, slot: number): unknown {
    const { scanner, notes, valuesBuilt, containers, valuesSkipped } = this;
    scanner.colon();
    const value = this.valueAt(field.name, field.layout);
    // A number could go on where its precedent ends, and a note must be made for each place.
    if (value instanceof JsonNumber || this.notes > notes) return value;
    let precedent = this.precedents[slot];
    if (precedent?.field !== field) {
      precedent = { field, start, end: 0, value, valuesBuilt, containers, valuesSkipped };
      this.precedents[slot] = precedent;
    }
    precedent.start = start;
    precedent.end = scanner.position;
    precedent.value = value;
    precedent.valuesBuilt = this.valuesBuilt - valuesBuilt;
    precedent.containers = this.containers - containers;
    precedent.valuesSkipped = this.valuesSkipped - valuesSkipped;
    return value;
  }

  /** Takes a field that repeats its precedent byte for byte. Most do: types, providers, `meta` and `depends_on`. */
  private takeAgain({ start, end, valuesBuilt, containers, valuesSkipped }: Precedent): boolean {
    const { scanner } = this;
    const next = scanner.position + end - start;
    const fits =
      next <= scanner.bytes.length &&
      this.valuesBuilt + valuesBuilt <= MAX_VALUES &&
      this.containers + containers <= MAX_CONTAINERS &&
      this.valuesSkipped + valuesSkipped <= MAX_SLICED_VALUES;
    if (!fits || !this.strings.sameBytes(start, scanner.position, end - start)) return false;
    scanner.position = next;
    this.valuesBuilt += valuesBuilt;
    this.containers += containers;
    this.valuesSkipped += valuesSkipped;
    return true;
  }

  private addUnknownField(struct: Record<string, unknown>, offset: number): void {
    const key = this.strings.decode(offset, this.scanner.position);
    this.countContainer();
    const unknown = (struct[UNKNOWN_FIELDS] ??= new Map()) as Map<string, unknown>;
    const value = this.addMember(unknown, key, offset) as JsonValue;
    this.notes++;
    this.unknownFields.push({ path: [...this.path], key, value, offset });
  }

  /** `absent` has a bit for each. */
  private noteAbsentFields(fields: readonly Field[], absent: number): void {
    fields.forEach(({ name, layout }, position) => {
      if (absent & (1 << position)) this.noteMisfit(layout, name);
    });
  }

  private slice(): ObjectSlice {
    const { scanner, index } = this;
    const start = scanner.position;
    const first = index.count;
    const { valuesSkipped } = this;
    const { growth } = scanner;
    this.mostSkipped = Math.min(valuesSkipped + MAX_VALUES_IN_SLICE, MAX_SLICED_VALUES);
    const onlyStrings = this.indexMembers();
    const size = index.count - first;
    if (size === 0 && this.emptySlice) return this.emptySlice;
    const end = scanner.position;
    const values = this.valuesSkipped - valuesSkipped;
    const mostBytes = end - start + scanner.growth - growth;
    const slice = new ObjectSlice(index, first, size, onlyStrings, start, end, values, mostBytes);
    if (size === 0) this.emptySlice = slice;
    return slice;
  }

  private countSkipped(): void {
    if (++this.valuesSkipped <= this.mostSkipped) return;
    this.scanner.fail(this.valuesSkipped > MAX_SLICED_VALUES ? "sliced-values" : "values-in-slice");
  }

  /** Checks a value without building it. */
  private skip(): void {
    const { scanner, index } = this;
    const lead = scanner.peek();
    this.countSkipped();
    if (lead === QUOTE) scanner.string();
    else if (lead === OPEN_OBJECT) {
      const first = index.count;
      this.indexMembers();
      index.count = first;
    } else if (lead === OPEN_LIST) {
      for (let more = scanner.open(CLOSE_LIST); more; more = scanner.next(CLOSE_LIST)) this.skip();
    } else scanner.scalar();
  }

  /** Adds an object's members to the index, in Go's order, and tells whether all their values are strings. */
  private indexMembers(): boolean {
    const { scanner, index, strings } = this;
    const first = index.count;
    let onlyStrings = true;
    let isSorted = true;
    let lastStart = 0;
    let lastEnd = 0;
    for (let more = scanner.open(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const keyStart = scanner.key();
      const keyEnd = scanner.position;
      const keyInGoForm = scanner.inGoForm;
      isSorted &&= lastEnd === 0 || strings.compare(lastStart, lastEnd, keyStart, keyEnd) < 0;
      lastStart = keyStart;
      lastEnd = keyEnd;

      const isString = scanner.colon() === QUOTE;
      const valueStart = scanner.position;
      if (isString) {
        this.countSkipped();
        scanner.string();
      } else this.skip();
      onlyStrings &&= isString;
      const canBeCopied = isString && keyInGoForm && scanner.inGoForm;
      index.add(keyStart, keyEnd, valueStart, scanner.position | (canBeCopied ? 0 : REWRITE));
    }
    // Keys in strictly ascending order can't repeat.
    if (!isSorted) {
      for (const member of index.sort(first)) this.noteDuplicate(undefined, index.offset(member));
    }
    return onlyStrings;
  }

  private noteDuplicate(key: string | undefined, offset: number): void {
    this.notes++;
    if (this.duplicates.length < MOST_FAULTS_KEPT) {
      this.duplicates.push({ path: [...this.path], key, offset });
    }
  }

  private noteMisfit({ expected }: Layout, ...steps: string[]): void {
    this.notes++;
    if (this.misfits.length < MOST_FAULTS_KEPT) {
      this.misfits.push({ path: [...this.path, ...steps], expected });
    }
  }
}
