import * as z from "zod/mini";
import { JsonNumber, type JsonValue } from "../../json/value.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { boolean, entries, json, slice, stamp, struct, text, texts, textThat, unsigned } from "../schema.js";

// Most states have another format, so these schemas are only built when they are needed.

const instance = z.lazy(() =>
  struct({
    index_key: z.nullish(
      z.custom<string | JsonNumber>(
        (key) =>
          typeof key === "string" || (key instanceof JsonNumber && parseGoDecimal(key.text) !== undefined),
        "a whole number or a string",
      ),
    ),
    status: textThat((status) => status === "" || status === "tainted", '"tainted" or absent'),
    deposed: textThat((key) => key.length === 0 || key.length === 8, "a key of eight characters"),
    provider: text,
    schema_version: unsigned,
    attributes: slice,
    attributes_flat: slice,
    sensitive_attributes: json,
    private: textThat(
      (encoded) => encoded.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(encoded),
      "base64",
    ),
    dependencies: texts,
    depends_on: texts,
  }),
);

const resource = z.lazy(() =>
  struct({
    module: text,
    mode: z.custom<"managed" | "data">(
      (mode: unknown) => mode === "managed" || mode === "data",
      '"managed" or "data"',
    ),
    type: z.string(),
    name: z.string(),
    each: textThat((each) => each === "" || each === "list" || each === "map", '"list", "map" or absent'),
    provider: text,
    instances: z.nullish(z.array(instance)),
  }),
);

const output = z.lazy(() =>
  struct({
    value: json,
    type: z.custom<JsonValue>((type) => typeof type === "string" || Array.isArray(type), "a type"),
    sensitive: boolean,
  }),
);

/** Terraform 0.12 and later, and OpenTofu. Newer programs add fields, which are kept. */
export const stateV4 = z.lazy(() =>
  struct({
    version: json,
    terraform_version: stamp,
    serial: unsigned,
    lineage: text,
    outputs: entries(output),
    resources: z.nullish(z.array(resource)),
  }),
);

export type StateV4 = z.infer<typeof stateV4>;
export type ResourceV4 = z.infer<typeof resource>;
export type InstanceV4 = z.infer<typeof instance>;
