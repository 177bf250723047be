// Go's gob encoding, in which a stream describes each type before its first value.

export const [BOOL, INT, UINT, FLOAT, STRING, INTERFACE] = [1, 2, 3, 4, 6, 8];

export type GobType =
  | { readonly kind: "slice" | "map"; readonly element: number }
  | { readonly kind: "struct"; readonly fields: readonly (readonly [string, number])[] };

/** An interface holds a value with the registered name of its type. */
export interface Boxed {
  readonly name: string;
  readonly type: number;
  readonly value: unknown;
}

export const struct = (fields: Readonly<Record<string, number>>): GobType => ({
  kind: "struct",
  fields: Object.entries(fields),
});

/** The types in which types are described. All our maps have strings as keys. */
const WIRE_TYPE = 16;
const BUILT_IN: readonly (readonly [number, GobType])[] = [
  [WIRE_TYPE, struct({ array: 17, slice: 19, struct: 20, map: 23, opaque: 24 })],
  [18, struct({ name: STRING, id: INT })],
  [19, struct({ common: 18, element: INT })],
  [20, struct({ common: 18, fields: 22 })],
  [21, struct({ name: STRING, id: INT })],
  [22, { kind: "slice", element: 21 }],
  [23, struct({ common: 18, key: INT, element: INT })],
  [24, struct({ common: 18 })],
];

interface Description {
  readonly slice?: { element: number };
  readonly map?: { element: number };
  readonly struct?: { fields?: { name: string; id: number }[] };
}

export class GobReader {
  private readonly types = new Map(BUILT_IN);
  private bytes: Buffer = Buffer.alloc(0);
  private at = 0;

  /** The next value and its length. A type that encodes itself comes as bytes. */
  read(bytes: Buffer): [unknown, number] {
    [this.bytes, this.at] = [bytes, 0];
    this.uint();
    return [this.whole(this.typeId()), this.at];
  }

  private typeId(): number {
    for (let id = this.int(); ; id = this.int()) {
      if (id >= 0) return id;
      const { slice, map, struct } = this.value(WIRE_TYPE) as Description;
      if (slice) this.types.set(-id, { kind: "slice", element: slice.element });
      if (map) this.types.set(-id, { kind: "map", element: map.element });
      if (struct) {
        this.types.set(-id, {
          kind: "struct",
          fields: struct.fields?.map(({ name, id }) => [name, id]) ?? [],
        });
      }
      // The next message starts with its length, which is not needed.
      this.uint();
    }
  }

  /** A value that stands alone has a zero before it, unless it is a struct. */
  private whole(id: number): unknown {
    if (this.types.get(id)?.kind !== "struct") this.uint();
    return this.value(id);
  }

  private value(id: number): unknown {
    const type = this.types.get(id);
    if (!type) return this.primitive(id);
    if (type.kind === "struct") {
      const members: Record<string, unknown> = {};
      for (let index = -1, step = this.uint(); step > 0; step = this.uint()) {
        const [name = "", inner = 0] = type.fields[(index += step)] ?? [];
        members[name] = this.value(inner);
      }
      return members;
    }
    const next = () =>
      type.kind === "map" ? [this.value(STRING), this.value(type.element)] : this.value(type.element);
    const elements = Array.from({ length: this.uint() }, next);
    return type.kind === "map" ? Object.fromEntries(elements as [string, unknown][]) : elements;
  }

  private primitive(id: number): unknown {
    if (id === INT) return this.int();
    if (id === BOOL) return this.uint() === 1;
    // No float that we get matters, so its bits will do.
    if (id === UINT || id === FLOAT) return this.uint();
    const bytes = this.take(this.uint());
    if (id === STRING) return bytes.toString();
    if (id !== INTERFACE) return bytes;
    if (bytes.length === 0) return null;
    const type = this.typeId();
    this.uint();
    return { name: bytes.toString(), type, value: this.whole(type) } satisfies Boxed;
  }

  private take(length: number): Buffer {
    if (this.at + length > this.bytes.length) throw new RangeError("The value is not complete.");
    return this.bytes.subarray(this.at, (this.at += length));
  }

  private uint(): number {
    const first = this.take(1).readUInt8();
    return first < 128 ? first : this.take(256 - first).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  private int(): number {
    const bits = this.uint();
    return bits % 2 === 0 ? bits / 2 : -(bits + 1) / 2;
  }
}

function uint(number: number): number[] {
  const digits: number[] = [];
  for (let rest = number; rest > 0; rest = Math.floor(rest / 256)) digits.unshift(rest % 256);
  return number < 128 ? [number] : [256 - digits.length, ...digits];
}

const int = (number: number): number[] => uint(number < 0 ? -2 * number - 1 : 2 * number);
const sized = (bytes: number[]): number[] => [...uint(bytes.length), ...bytes];

export class GobWriter {
  private readonly types: ReadonlyMap<number, GobType>;

  constructor(private readonly own: ReadonlyMap<number, GobType>) {
    this.types = new Map([...BUILT_IN, ...own]);
  }

  /** What must be sent once, before any value. */
  definitions(): Buffer {
    const messages = Array.from(this.own, ([id, type]) => {
      const fields = type.kind === "struct" && type.fields.map(([name, inner]) => ({ name, id: inner }));
      const description = { [type.kind]: { ...type, common: { id }, key: STRING, fields } };
      return sized([...int(-id), ...this.value(WIRE_TYPE, description)]);
    });
    return Buffer.from(messages.flat());
  }

  write(id: number, value: unknown): Buffer {
    return Buffer.from(sized([...int(id), ...this.whole(id, value)]));
  }

  private whole(id: number, value: unknown): number[] {
    return [...(this.types.get(id)?.kind === "struct" ? [] : [0]), ...this.value(id, value)];
  }

  private value(id: number, value: unknown): number[] {
    const type = this.types.get(id);
    if (!type) return this.primitive(id, value);
    const members = value as Record<string, unknown>;
    if (type.kind === "struct") {
      let last = -1;
      const present = type.fields.flatMap(([name, inner], index) => {
        if (members[name] === undefined) return [];
        const step = index - last;
        last = index;
        return [step, ...this.value(inner, members[name])];
      });
      return [...present, 0];
    }
    const elements = Object.entries(members).map(([key, element]) => [
      ...(type.kind === "map" ? this.value(STRING, key) : []),
      ...this.value(type.element, element),
    ]);
    return [...uint(elements.length), ...elements.flat()];
  }

  private primitive(id: number, value: unknown): number[] {
    if (id === STRING) return sized([...Buffer.from(value as string)]);
    if (id !== INTERFACE) return id === INT ? int(value as number) : uint(Number(value));
    if (value === null) return [0];
    const boxed = value as Boxed;
    return [
      ...this.value(STRING, boxed.name),
      ...int(boxed.type),
      ...sized(this.whole(boxed.type, boxed.value)),
    ];
  }
}
