import type { Output } from "./output.js";
import { quote } from "./quote.js";
import { isJsonList, JsonNumber, type Blanks, type JsonTemplate, type JsonValue } from "./value.js";

type Writer = Pick<Output, "ascii" | "string" | "key" | "line" | "close">;

/** Writes a value with its keys in the order that they have. */
export function writeJson(output: Writer, value: JsonValue, depth: number): void;
export function writeJson(
  output: Writer,
  value: JsonTemplate,
  depth: number,
  blanks: Blanks | undefined,
): void;
export function writeJson(output: Writer, template: JsonTemplate, depth: number, blanks?: Blanks): void {
  const value = typeof template === "number" ? (blanks?.fill(template) ?? null) : template;
  if (typeof value === "string") output.string(value);
  else if (typeof value === "boolean" || value === null) output.ascii(String(value));
  else if (value instanceof JsonNumber) output.ascii(value.text);
  else if (isJsonList(value)) writeList(output, value, depth, blanks);
  else writeObject(output, value as ReadonlyMap<string, JsonTemplate>, depth, blanks);
}

function writeList(output: Writer, list: readonly JsonTemplate[], depth: number, blanks?: Blanks): void {
  output.ascii("[");
  for (let i = 0; i < list.length; i++) {
    output.line(depth + 1, i > 0);
    writeJson(output, list[i] ?? null, depth + 1, blanks);
  }
  output.close("]", depth, list.length);
}

function writeObject(
  output: Writer,
  object: ReadonlyMap<string, JsonTemplate>,
  depth: number,
  blanks?: Blanks,
): void {
  let count = 0;
  output.ascii("{");
  object.forEach((member, key) => {
    output.key(key, depth + 1, count++ > 0);
    writeJson(output, member, depth + 1, blanks);
  });
  output.close("}", depth, count);
}

/** A value without any white space. */
export function compactJson(value: JsonValue): string {
  let text = "";
  const output: Writer = {
    ascii: (piece) => (text += piece),
    string: (piece) => (text += quote(piece)),
    key: (name, _, afterComma) => (text += `${afterComma ? "," : ""}${quote(name)}:`),
    line: (_, afterComma) => (text += afterComma ? "," : ""),
    close: (bracket) => (text += bracket),
  };
  writeJson(output, value, 0);
  return text;
}
