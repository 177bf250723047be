import { decodeObject } from "../../json/read.js";
import { ObjectSlice } from "../../json/slice.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";

/** An object's typed attributes. They stay an undecoded slice of the input until a pass changes them. */
export type TypedAttributes = ObjectSlice | JsonObject;

export function decodeTyped(typed: TypedAttributes): JsonObject {
  return typed instanceof ObjectSlice ? decodeObject(typed.bytes()) : typed;
}

/** The value at a path such as `disk.0.size`. Nothing where even the key is absent. */
export function typedAt(block: JsonObject, path: string): JsonValue | undefined {
  let value: JsonValue | undefined = block;
  for (const step of path.split(".")) {
    value = isJsonList(value) ? value[Number(step)] : isJsonObject(value) ? value.get(step) : undefined;
  }
  return value;
}
