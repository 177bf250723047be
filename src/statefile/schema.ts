import * as z from "zod/mini";
import {
  entriesOf,
  listOf,
  PLAIN_JSON,
  SLICE,
  structOf,
  UNKNOWN_FIELDS,
  type Layout,
} from "../json/layout.js";
import { ObjectSlice } from "../json/slice.js";
import { JsonNumber, type JsonObject, type JsonPath, type JsonValue } from "../json/value.js";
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

/** The place in the JSON of what a schema found at `path` in the value that the reader built. */
export function jsonPathOf(path: readonly PropertyKey[], value: unknown): JsonPath {
  const steps: (string | number)[] = [];
  let at = value as Record<PropertyKey, unknown> | undefined;
  let keys: unknown;
  for (const step of path as JsonPath) {
    if (step !== "values") steps.push(Array.isArray(keys) ? String(keys[Number(step)]) : step);
    keys = step === "values" ? at?.keys : undefined;
    at = at?.[step] as typeof at;
  }
  return steps;
}

/** What the reader must build for a schema to check, so that a format's shape is written down once. */
export function layoutOf(schema: z.core.$ZodType): Layout {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case "optional":
    case "nullable":
      return layoutOf(def.innerType);
    case "array":
      return listOf(layoutOf(def.element));
    case "object":
      if (def.shape.keys === entryKeys) {
        return entriesOf(layoutOf((def.shape.values as z.ZodMiniArray).def.element));
      }
      return structOf(
        Object.entries(def.shape)
          .filter(([name]) => name !== UNKNOWN_FIELDS)
          .map(([name, field]) => ({ name, layout: layoutOf(field) })),
      );
    case "custom":
      return schema === objectSlice ? SLICE : PLAIN_JSON;
    case "string":
    case "boolean":
    case "unknown":
      return PLAIN_JSON;
    default:
      // Read as plain JSON, an object would be a `Map`, and a schema of optional fields accepts any `Map`.
      throw new TypeError(`The reader has no layout for a schema of the kind ${def.type}.`);
  }
}
