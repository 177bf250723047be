import { JsonNumber, type JsonValue } from "../../json/value.js";
import { sortedByKey } from "../../util/order.js";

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

export function primitiveTypeOf(value: JsonValue): ValueType {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  return value instanceof JsonNumber ? "number" : "dynamic";
}

export function typeToJson(type: ValueType): JsonValue {
  if (typeof type === "string") return type;
  if (type[0] === "tuple") return [type[0], type[1].map(typeToJson)];
  if (type[0] !== "object") return [type[0], typeToJson(type[1])];
  return [
    type[0],
    new Map(sortedByKey(Object.entries(type[1])).map(([name, inner]) => [name, typeToJson(inner)])),
  ];
}
