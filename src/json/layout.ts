import type { Entries } from "./entries.js";
import type { ObjectSlice, StringSlice } from "./slice.js";
import type { JsonObject, JsonValue } from "./value.js";

/**
 * Tells the reader what belongs in a part of a document, and what to build for it: a `T`.
 * A value of another kind is read as plain JSON, and noted as a misfit.
 */
export interface Layout<T = unknown> {
  readonly kind: "plain" | "string-slice" | "slice" | "list" | "entries" | "struct";
  /** Of a list's items or the values of entries. */
  readonly item: Layout | undefined;
  readonly fields: readonly Field[];
  /** The sum of the kinds of value that belong here. */
  readonly allowed: number;
  /** Whether a value of any other kind belongs here all the same. */
  readonly allows: ((value: unknown) => boolean) | undefined;
  /** What belongs here, for a message. */
  readonly expected: string;
  /** A bit for each field that may not be absent. */
  readonly required: number;
  /** Only the compiler sees this. */
  readonly built?: () => T;
}

export type Built<L> = L extends Layout<infer T> ? T : never;

export const [STRING, NUMBER, BOOLEAN, NULL, LIST, OBJECT, ABSENT] = [1, 2, 4, 8, 16, 32, 64];

export interface Field {
  readonly name: string;
  readonly layout: Layout;
}

/** The property of a struct that holds the fields which its layout doesn't name. */
export const UNKNOWN_FIELDS = "unknownFields";

/** The reader notes the fields that it has seen in the bits of one integer. */
export const MOST_FIELDS = 32;

type Shape = Readonly<Record<string, Layout>>;
type MayBeAbsent<S extends Shape> = {
  [Name in keyof S]: undefined extends Built<S[Name]> ? Name : never;
}[keyof S];
type Struct<S extends Shape> = { readonly [Name in MayBeAbsent<S>]?: Built<S[Name]> } & {
  readonly [Name in Exclude<keyof S, MayBeAbsent<S>>]: Built<S[Name]>;
} & { readonly [UNKNOWN_FIELDS]?: JsonObject };

function layout<T>(
  kind: Layout["kind"],
  allowed: number,
  expected: string,
  more?: Partial<Layout<T>>,
): Layout<T> {
  return { kind, item: undefined, fields: [], allowed, allows: undefined, expected, required: 0, ...more };
}

export const PLAIN_JSON = layout<JsonValue>(
  "plain",
  STRING | NUMBER | BOOLEAN | NULL | LIST | OBJECT,
  "JSON",
);
export const PLAIN_STRING = layout<string>("plain", STRING, "a string");
export const PLAIN_BOOLEAN = layout<boolean>("plain", BOOLEAN, "true or false");
export const STRING_SLICE = layout<StringSlice>("string-slice", STRING, "a string");
export const SLICE = layout<ObjectSlice>("slice", OBJECT, "an object");

/** Plain JSON that passes a test, which must prove it to be a `T`. */
export function plainThat<T extends JsonValue>(
  allows: (value: unknown) => boolean,
  expected: string,
): Layout<T> {
  return layout("plain", 0, expected, { allows });
}

export function listOf<T>(item: Layout<T>): Layout<readonly T[]> {
  return layout("list", LIST, "a list", { item });
}

/** An object with free keys. */
export function entriesOf<T>(item: Layout<T>): Layout<Entries<T>> {
  return layout("entries", OBJECT, "an object", { item });
}

/** An object with named fields. The reader matches them in any letter case, and sets the others aside. */
export function structOf<S extends Shape>(shape: S): Layout<Struct<S>> {
  const fields = Object.entries(shape).map(([name, layout]) => ({ name, layout }));
  if (fields.length > MOST_FIELDS || fields.some(({ name }) => name !== name.toLowerCase())) {
    throw new TypeError("A struct has too many fields, or a capital in a name.");
  }
  const required = fields.reduce(
    (bits, field, at) => (field.layout.allowed & ABSENT ? bits : bits | (1 << at)),
    0,
  );
  return layout("struct", OBJECT, "an object", { fields, required });
}

export function orNull<T>(inner: Layout<T>): Layout<T | null> {
  return { ...inner, allowed: inner.allowed | NULL };
}

export function orAbsent<T>(inner: Layout<T>): Layout<T | undefined> {
  return { ...inner, allowed: inner.allowed | ABSENT };
}

/** Go matches field names in any letter case, by Unicode's folding: the Kelvin sign is a k, the long s an s. */
export function foldCase(name: string): string {
  return name.replace(/[A-Z\u212a\u017f]/g, (letter) => letter.toUpperCase().toLowerCase());
}
