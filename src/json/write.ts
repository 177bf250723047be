import type { Output } from "./output.js";
import { quote } from "./quote.js";
import { isJsonList, JsonNumber, type JsonObject, type JsonValue } from "./value.js";

type Writer = Pick<Output, "ascii" | "string" | "line">;

/** Writes a value with its keys in the order that they have. */
export function writeJson(output: Writer, value: JsonValue, depth: number, colon = ": "): void {
  if (typeof value === "string") output.string(value);
  else if (typeof value === "boolean" || value === null) output.ascii(String(value));
  else if (value instanceof JsonNumber) output.ascii(value.text);
  else if (isJsonList(value)) writeList(output, value, depth, colon);
  else writeObject(output, value, depth, colon);
}

function writeList(output: Writer, list: readonly JsonValue[], depth: number, colon: string): void {
  output.ascii("[");
  for (let i = 0; i < list.length; i++) {
    output.line(depth + 1, i > 0);
    writeJson(output, list[i] ?? null, depth + 1, colon);
  }
  if (list.length > 0) output.line(depth, false);
  output.ascii("]");
}

function writeObject(output: Writer, object: JsonObject, depth: number, colon: string): void {
  let count = 0;
  output.ascii("{");
  object.forEach((member, key) => {
    output.line(depth + 1, count++ > 0);
    output.string(key);
    output.ascii(colon);
    writeJson(output, member, depth + 1, colon);
  });
  if (count > 0) output.line(depth, false);
  output.ascii("}");
}

/** A value without any white space. */
export function compactJson(value: JsonValue): string {
  let text = "";
  const output: Writer = {
    ascii: (piece) => (text += piece),
    string: (piece) => (text += quote(piece)),
    line: (_, afterComma) => (text += afterComma ? "," : ""),
  };
  writeJson(output, value, 0, ":");
  return text;
}
