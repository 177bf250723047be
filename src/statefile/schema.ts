import * as z from "zod/mini";
import {
  ABSENT,
  BOOLEAN,
  entriesOf,
  foldCase,
  listOf,
  NULL,
  orElse,
  plain,
  PLAIN_JSON,
  SLICE,
  STRING,
  structOf,
  UNKNOWN_FIELDS,
  type Layout,
} from "../json/layout.js";
import { ObjectSlice } from "../json/slice.js";
import { JsonNumber, type JsonObject, type JsonValue } from "../json/value.js";
import { parseGoUnsigned } from "../util/go-integer.js";
import { isVersion } from "../util/version.js";

// The pieces that the schemas of all formats share. Go reads null or an absent field as its zero value.

type Nullish<Schema extends z.ZodMiniType> = z.ZodMiniOptional<z.ZodMiniNullable<Schema>>;

export const text = z.nullish(z.string());
export const boolean = z.nullish(z.boolean());
export const texts = z.nullish(z.array(z.nullable(z.string())));
export const json = z.optional(z.unknown() as z.ZodMiniType<JsonValue, JsonValue>);

const objectSlice = z.custom<ObjectSlice>((value) => value instanceof ObjectSlice, "an object");
export const slice = z.nullish(objectSlice);

export const integer = z.nullish(
  z.custom<JsonNumber>(
    (value) => value instanceof JsonNumber && /^-?\d{1,20}$/.test(value.text),
    "a whole number",
  ),
);

export const unsigned = z.nullish(
  z.custom<JsonNumber>(
    (value) => value instanceof JsonNumber && parseGoUnsigned(value.text) !== undefined,
    "a whole number from 0 to 2^64 - 1",
  ),
);

export const stamp = textThat((value) => value === "" || isVersion(value), "a version such as 0.11.14");

export function textThat(
  holds: (value: string) => boolean,
  expected: string,
): Nullish<z.ZodMiniType<string>> {
  return z.nullish(z.custom<string>((value) => typeof value === "string" && holds(value), expected));
}

/** A JSON object with named fields. The reader matches them in any letter case, and sets the others aside. */
export function struct<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniObject<Shape & { [UNKNOWN_FIELDS]: z.ZodMiniOptional<z.ZodMiniType<JsonObject>> }> {
  return z.object({
    ...shape,
    [UNKNOWN_FIELDS]: z.optional(z.unknown() as z.ZodMiniType<JsonObject, JsonObject>),
  });
}

/** A list whose entries may be null. */
export function list<Item extends z.ZodMiniType>(
  item: Item,
): Nullish<z.ZodMiniArray<z.ZodMiniNullable<Item>>> {
  return z.nullish(z.array(z.nullable(item)));
}

type EntriesSchema<Item extends z.ZodMiniType> = z.ZodMiniObject<{
  keys: typeof entryKeys;
  values: z.ZodMiniArray<Item>;
}>;
const entryKeys = z.custom<string[]>(Array.isArray, "an object");

/** A JSON object with free keys. */
export function entries<Item extends z.ZodMiniType>(item: Item): Nullish<EntriesSchema<Item>> {
  return z.nullish(z.object({ keys: entryKeys, values: z.array(item) }));
}

/** The schema of an entry's value, if this is the schema of an object with free keys. */
export function entryOf({ shape }: z.core.$ZodObjectDef): z.core.$ZodType | undefined {
  return shape.keys === entryKeys ? (shape.values as z.ZodMiniArray).def.element : undefined;
}

/** The reader notes the fields that it has seen in the bits of one integer. */
const MOST_FIELDS = 32;

/**
 * What the reader must build and check for a schema, so that a format's shape is written down once.
 * It throws for a schema that could pass a value which is not of its type.
 */
export function layoutOf(schema: z.core.$ZodType): Layout {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  // The passes get what the reader built and not what zod makes of it, so a schema must change nothing.
  if (("coerce" in def && def.coerce) || def.checks?.length) refuse("that coerces or has checks");
  // A format, such as that of an address, makes a string its own check.
  if ("format" in def) refuse("with a format");
  switch (def.type) {
    case "optional":
      return orElse(layoutOf(def.innerType), ABSENT);
    case "nullable":
      return orElse(layoutOf(def.innerType), NULL);
    case "lazy":
      return layoutOf((schema as z.core.$ZodLazy)._zod.innerType);
    case "array":
      return listOf(layoutOf(def.element));
    case "object":
      return objectLayout(def);
    case "custom":
      return schema === objectSlice ? SLICE : plain(0, def.fn);
    case "string":
      return plain(STRING);
    case "boolean":
      return plain(BOOLEAN);
    case "unknown":
      return PLAIN_JSON;
    default:
      // Read as plain JSON, an object would be a `Map`, and a schema of optional fields accepts any `Map`.
      return refuse(`of the kind ${def.type}`);
  }
}

function objectLayout(def: z.core.$ZodObjectDef): Layout {
  const entry = entryOf(def);
  if (entry) return entriesOf(layoutOf(entry));
  const { [UNKNOWN_FIELDS]: unknownFields, ...named } = def.shape;
  const fields = Object.entries(named).map(([name, field]) => ({ name, layout: layoutOf(field) }));
  if (!unknownFields || def.catchall) refuse("of an object that neither struct nor entries made");
  if (fields.length > MOST_FIELDS) refuse(`with more than ${String(MOST_FIELDS)} fields`);
  if (fields.some(({ name }) => name !== foldCase(name))) refuse("with a capital in a field's name");
  return structOf(fields);
}

function refuse(which: string): never {
  throw new TypeError(`The reader has no layout for a schema ${which}.`);
}
