import { JsonNumber, type JsonValue } from "../../json/value.js";

/** A type in Terraform's own JSON notation. */
export type ValueType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", ValueType]
  | readonly ["tuple", readonly ValueType[]]
  | readonly ["object", AttributeTypes];

export type AttributeTypes = Readonly<Record<string, ValueType>>;

export function primitiveTypeOf(value: JsonValue): Extract<ValueType, string> {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  return value instanceof JsonNumber ? "number" : "dynamic";
}
