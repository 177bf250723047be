import { unicodeEscape } from "../util/text.js";

const ESCAPED_BY_GO = ["<", ">", "&", "\u2028", "\u2029"].map(
  (character) => [character, unicodeEscape(character)] as const,
);

/** A string as the Go of Terraform 0.12 writes it: safe for HTML, and with no `\b` or `\f`. */
export function quote(text: string): string {
  let quoted = JSON.stringify(text);
  for (const [character, escape] of ESCAPED_BY_GO) {
    if (text.includes(character)) quoted = quoted.replaceAll(character, escape);
  }
  if (!text.includes("\b") && !text.includes("\f")) return quoted;
  return quoted.replace(/\\./g, (escape) =>
    escape === "\\b" ? "\\u0008" : escape === "\\f" ? "\\u000c" : escape,
  );
}
