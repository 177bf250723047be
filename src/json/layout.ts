/** Tells the reader what to build for a part of a document. A value of another kind is read as plain JSON. */
export interface Layout {
  readonly kind: "json" | "slice" | "list" | "entries" | "struct";
  /** Of a list's items or the values of entries. */
  readonly item: Layout | undefined;
  readonly fields: readonly Field[];
}

export interface Field {
  readonly name: string;
  readonly layout: Layout;
}

/** The property of a struct that holds the fields which its layout doesn't name. */
export const UNKNOWN_FIELDS = "unknownFields";

function layout(kind: Layout["kind"], item?: Layout, fields: readonly Field[] = []): Layout {
  return { kind, item, fields };
}

export const PLAIN_JSON = layout("json");
export const SLICE = layout("slice");

export function listOf(item: Layout): Layout {
  return layout("list", item);
}

export function entriesOf(item: Layout): Layout {
  return layout("entries", item);
}

export function structOf(fields: readonly Field[]): Layout {
  return layout("struct", undefined, fields);
}

/** Go matches field names in any letter case, by Unicode's folding: the Kelvin sign is a k, the long s an s. */
export function foldCase(name: string): string {
  return name.replace(/[A-Z\u212a\u017f]/g, (letter) => letter.toUpperCase().toLowerCase());
}
