import stringify from "fast-json-stable-stringify";
import { primitiveTypeOf, typeToJson, type ValueType } from "../../model/attributes/types.js";
import { isJsonList, isJsonObject, type JsonValue } from "../../json/value.js";

/** The type of an output. Its legacy `type` says too little, so the value decides. */
export function outputType(value: JsonValue): JsonValue {
  return typeToJson(simplify(infer(value)));
}

function infer(value: JsonValue): ValueType {
  if (isJsonList(value)) return ["tuple", value.map(infer)];
  if (!isJsonObject(value)) return primitiveTypeOf(value);
  // With no prototype, `__proto__` is a key like any other.
  const attributes = Object.create(null) as Record<string, ValueType>;
  for (const [name, member] of value) attributes[name] = infer(member);
  return ["object", attributes];
}

/** Legacy states had no tuples or objects, so one whose members all have one type was a list or a map. */
function simplify(type: ValueType): ValueType {
  if (typeof type === "string" || (type[0] !== "tuple" && type[0] !== "object")) return type;
  const [first, ...others] = type[0] === "tuple" ? type[1] : Object.values(type[1]);
  if (first === undefined) return type;
  const canonical = others.length > 0 && typeof first !== "string" ? stringify(first) : "";
  if (!others.every((other) => other === first || stringify(other) === canonical)) return type;
  return [type[0] === "tuple" ? "list" : "map", simplify(first)];
}
