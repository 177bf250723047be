import { composed } from "../../json/normalize.js";
import type { Output } from "../../json/output.js";
import { decodeObject } from "../../json/read.js";
import { ObjectSlice } from "../../json/slice.js";
import {
  isJsonList,
  isJsonObject,
  type Blanks,
  type JsonObject,
  type JsonTemplate,
  type JsonValue,
} from "../../json/value.js";
import { writeJson } from "../../json/write.js";
import { knownAt } from "./decode.js";
import type { FlatAttributes } from "./flat.js";

/** Typed attributes that were made of flat ones. Their strings stay there, and each blank is the position of one. */
export class Expanded implements Blanks {
  constructor(
    readonly template: JsonTemplate,
    readonly flat: FlatAttributes,
  ) {}

  fill(position: number): string | null {
    return stringAt(this.flat, position);
  }
}

/** An object's typed attributes. They stay undecoded until a pass reads or changes them. */
export type TypedAttributes = ObjectSlice | Expanded | JsonObject;

export function decodeTyped(typed: TypedAttributes): JsonObject {
  if (typed instanceof Expanded) return fillIn(typed.template, typed) as JsonObject;
  return typed instanceof ObjectSlice ? decodeObject(typed.bytes()) : typed;
}

export function writeTyped(output: Output, typed: TypedAttributes, depth: number): void {
  if (typed instanceof Expanded) writeJson(output, typed.template, depth, typed);
  else writeJson(output, decodeTyped(typed), depth);
}

/** A flat entry as a typed string. */
export function stringAt(flat: FlatAttributes, position: number): string | null {
  const text = knownAt(flat, position);
  return text && composed(text);
}

export function fillIn(template: JsonTemplate, blanks: Blanks): JsonValue {
  if (typeof template === "number") return blanks.fill(template);
  if (isJsonList(template)) return template.map((item) => fillIn(item, blanks));
  if (!isJsonObject(template)) return template as JsonValue;
  return new Map(Array.from(template, ([key, member]) => [key, fillIn(member, blanks)]));
}

/** The value at a path such as `disk.0.size`. Nothing where even the key is absent. */
export function typedAt(block: JsonObject, path: string): JsonValue | undefined {
  let value: JsonValue | undefined = block;
  for (const step of path.split(".")) {
    value = isJsonList(value) ? value[Number(step)] : isJsonObject(value) ? value.get(step) : undefined;
  }
  return value;
}
