import { entriesOf, listOf, PLAIN_STRING, plainThat, structOf, type Built } from "../../json/layout.js";
import { JsonNumber, type JsonValue } from "../../json/value.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { boolean, json, nullish, slice, stamp, text, texts, textThat, unsigned } from "../schema.js";

const instance = structOf({
  index_key: nullish(
    plainThat<string | JsonNumber>(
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
  private: textThat((encoded) => encoded.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(encoded), "base64"),
  dependencies: texts,
  depends_on: texts,
});

const resource = structOf({
  module: text,
  mode: plainThat<"managed" | "data">((mode) => mode === "managed" || mode === "data", '"managed" or "data"'),
  type: PLAIN_STRING,
  name: PLAIN_STRING,
  each: textThat((each) => each === "" || each === "list" || each === "map", '"list", "map" or absent'),
  provider: text,
  instances: nullish(listOf(instance)),
});

const output = structOf({
  value: json,
  type: plainThat<JsonValue>((type) => typeof type === "string" || Array.isArray(type), "a type"),
  sensitive: boolean,
});

/** Terraform 0.12 and later, and OpenTofu. Newer programs add fields, which are kept. */
export const stateV4 = structOf({
  version: json,
  terraform_version: stamp,
  serial: unsigned,
  lineage: text,
  outputs: nullish(entriesOf(output)),
  resources: nullish(listOf(resource)),
});

export type StateV4 = Built<typeof stateV4>;
export type ResourceV4 = Built<typeof resource>;
export type InstanceV4 = Built<typeof instance>;
