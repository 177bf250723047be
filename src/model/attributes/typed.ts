import { decodeObject } from "../../json/read.js";
import { ObjectSlice } from "../../json/slice.js";
import type { JsonObject } from "../../json/value.js";

/** An object's typed attributes. They stay an undecoded slice of the input until a pass changes them. */
export type TypedAttributes = ObjectSlice | JsonObject;

export function decodeTyped(typed: TypedAttributes): JsonObject {
  return typed instanceof ObjectSlice ? decodeObject(typed.bytes()) : typed;
}
