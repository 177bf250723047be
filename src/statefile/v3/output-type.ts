import { isJsonList, isJsonObject, type JsonValue } from "../../json/value.js";
import { primitiveTypeOf } from "../../model/attributes/types.js";

/**
 * The type of an output, whose keys must be in order. Its legacy `type` says too little, so the value decides.
 * Legacy states had no tuples or objects, so one whose members all have one type was a list or a map.
 */
export function outputType(value: JsonValue): JsonValue {
  const members = isJsonList(value) ? value : isJsonObject(value) ? [...value.values()] : [];
  const [first] = members;
  if (first === undefined || !members.every((member) => haveOneType(member, first))) return exactType(value);
  return [isJsonList(value) ? "list" : "map", outputType(first)];
}

function exactType(value: JsonValue): JsonValue {
  if (isJsonList(value)) return ["tuple", value.map(exactType)];
  if (!isJsonObject(value)) return primitiveTypeOf(value);
  return ["object", new Map(Array.from(value, ([name, member]) => [name, exactType(member)]))];
}

function haveOneType(a: JsonValue, b: JsonValue | undefined): boolean {
  if (a === b) return true;
  if (isJsonList(a)) {
    return (
      isJsonList(b) && a.length === b.length && a.every((item, position) => haveOneType(item, b[position]))
    );
  }
  if (isJsonObject(a)) {
    if (!isJsonObject(b) || a.size !== b.size) return false;
    for (const [name, member] of a) if (!haveOneType(member, b.get(name))) return false;
    return true;
  }
  return b !== undefined && !isJsonList(b) && !isJsonObject(b) && primitiveTypeOf(a) === primitiveTypeOf(b);
}
