import { compareText, sortedByKey } from "../util/order.js";
import { isJsonList, isJsonObject, JsonNumber, type JsonValue } from "./value.js";

export interface Normalization {
  readonly text: (text: string) => string;
  readonly number: (number: JsonNumber) => JsonNumber | undefined;
}

/** The value with sorted keys and rewritten leaves. Nothing, if a number is refused or two keys become one. */
export function normalize(value: JsonValue, rules: Normalization): JsonValue | undefined {
  if (typeof value === "string") return rules.text(value);
  if (value instanceof JsonNumber) return rules.number(value);
  if (isJsonList(value)) {
    const items = value.map((item) => normalize(item, rules));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!isJsonObject(value)) return value;
  const object = new Map<string, JsonValue>();
  let last = "";
  let isSorted = true;
  for (const [key, item] of value) {
    const normal = normalize(item, rules);
    if (normal === undefined) return undefined;
    const name = rules.text(key);
    isSorted &&= compareText(last, name) <= 0;
    object.set((last = name), normal);
  }
  if (object.size !== value.size) return undefined;
  return isSorted ? object : new Map(sortedByKey(object));
}

/** Terraform's value system holds all text in Unicode's composed form. */
export function composed(text: string): string {
  return /^[\0-\u02ff]*$/.test(text) ? text : text.normalize("NFC");
}
