/** Tells the reader what to build for a part of a document. A value of another kind is read as plain JSON. */
export interface Layout {
  readonly kind: "json" | "slice" | "list" | "entries" | "struct";
  /** Of a list's items or the values of entries. */
  readonly item: Layout | undefined;
  readonly fields: readonly Field[];
  /** The sum of the kinds of value that belong here. */
  readonly allowed: number;
  /** Whether a value of any other kind belongs here all the same. */
  readonly allows: ((value: unknown) => unknown) | undefined;
  /** A bit for each field that may not be absent. */
  readonly required: number;
}

export const [STRING, NUMBER, BOOLEAN, NULL, LIST, OBJECT, ABSENT] = [1, 2, 4, 8, 16, 32, 64];

export interface Field {
  readonly name: string;
  readonly layout: Layout;
}

/** The property of a struct that holds the fields which its layout doesn't name. */
export const UNKNOWN_FIELDS = "unknownFields";

function layout(kind: Layout["kind"], allowed: number, item?: Layout, fields: readonly Field[] = []): Layout {
  const required = fields.reduce(
    (bits, field, at) => (field.layout.allowed & ABSENT ? bits : bits | (1 << at)),
    0,
  );
  return { kind, item, fields, allowed, allows: undefined, required };
}

export const PLAIN_JSON = layout("json", STRING | NUMBER | BOOLEAN | NULL | LIST | OBJECT);
export const SLICE = layout("slice", OBJECT);

export function listOf(item: Layout): Layout {
  return layout("list", LIST, item);
}

export function entriesOf(item: Layout): Layout {
  return layout("entries", OBJECT, item);
}

export function structOf(fields: readonly Field[]): Layout {
  return layout("struct", OBJECT, undefined, fields);
}

/** Plain JSON of these kinds, or that passes this test. */
export function plain(allowed: number, allows?: Layout["allows"]): Layout {
  return { ...PLAIN_JSON, allowed, allows };
}

export function orElse(inner: Layout, kind: number): Layout {
  return { ...inner, allowed: inner.allowed | kind };
}

/** Go matches field names in any letter case, by Unicode's folding: the Kelvin sign is a k, the long s an s. */
export function foldCase(name: string): string {
  return name.replace(/[A-Z\u212a\u017f]/g, (letter) => letter.toUpperCase().toLowerCase());
}
