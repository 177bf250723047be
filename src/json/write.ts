import type { Output } from "./output.js";
import { quote } from "./quote.js";
import { isJsonList, JsonNumber, type JsonValue } from "./value.js";

type Writer = Pick<Output, "ascii" | "string" | "line">;

/** Writes a value with its keys in the order that they have. */
export function writeJson(output: Writer, value: JsonValue, depth: number, colon = ": "): void {
  if (typeof value === "string") output.string(value);
  else if (typeof value === "boolean" || value === null) output.ascii(String(value));
  else if (value instanceof JsonNumber) output.ascii(value.text);
  else {
    const isList = isJsonList(value);
    let count = 0;
    output.ascii(isList ? "[" : "{");
    value.forEach((item: JsonValue, key: string | number) => {
      output.line(depth + 1, count++ > 0);
      if (typeof key === "string") {
        output.string(key);
        output.ascii(colon);
      }
      writeJson(output, item, depth + 1, colon);
    });
    if (count > 0) output.line(depth, false);
    output.ascii(isList ? "]" : "}");
  }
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
