import { unicodeEscape } from "../util/text.js";
import type { Output } from "./output.js";
import { isJsonList, isJsonObject, JsonNumber, type JsonValue } from "./value.js";

// eslint-disable-next-line no-control-regex -- these are the characters that JSON escapes
const NEEDS_ESCAPE = /[\u0000-\u001f"\\<>&\u2028\u2029]/;
const ALL_THAT_NEED_ESCAPE = new RegExp(NEEDS_ESCAPE, "g");
const escapes: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A string as the Go of Terraform 0.12 writes it: safe for HTML, and with no `\b` or `\f`. */
export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return `"${text.replace(ALL_THAT_NEED_ESCAPE, (character) => (escapes[character] ??= unicodeEscape(character)))}"`;
}

const newlines: string[] = [];

export function newline(depth: number): string {
  return (newlines[depth] ??= "\n".padEnd(depth * 2 + 1));
}

/** Writes a value with its keys in the order that they have. With no depth, it writes no white space. */
export function writeJson(output: Pick<Output, "text">, value: JsonValue, depth?: number): void {
  if (typeof value === "string") output.text(quote(value));
  else if (value instanceof JsonNumber) output.text(value.text);
  else if (isJsonList(value) || isJsonObject(value)) {
    const inner = depth === undefined ? undefined : depth + 1;
    const indent = inner === undefined ? "" : newline(inner);
    const colon = depth === undefined ? ":" : ": ";
    const [opener, closer] = isJsonList(value) ? ["[", "]"] : ["{", "}"];
    let before = opener;
    value.forEach((item: JsonValue, key: string | number) => {
      output.text(typeof key === "string" ? before + indent + quote(key) + colon : before + indent);
      writeJson(output, item, inner);
      before = ",";
    });
    output.text(before === opener ? opener + closer : (depth === undefined ? "" : newline(depth)) + closer);
  } else output.text(String(value));
}

export function compactJson(value: JsonValue): string {
  let text = "";
  writeJson({ text: (piece) => (text += piece) }, value);
  return text;
}
