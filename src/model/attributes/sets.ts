import { JsonNumber, type JsonValue } from "../../json/value.js";
import { compactJson } from "../../json/write.js";
import { compareText, distinctTexts } from "../../util/order.js";

/** The distinct elements of a set: primitives in Terraform's order, the rest in that of their JSON, and null last. */
export function asSet(elements: readonly JsonValue[]): JsonValue[] {
  if (elements.every((element) => typeof element === "string")) return distinctTexts([...elements]);
  const keyed = elements
    .filter((element) => element !== null)
    .map((element) => ({ element, key: typeof element === "string" ? element : compactJson(element) }))
    .sort(
      (a, b) =>
        (a.element instanceof JsonNumber && Number(a.key) - Number(b.key)) || compareText(a.key, b.key),
    );
  const distinct = keyed.filter(({ key }, position) => position === 0 || key !== keyed[position - 1]?.key);
  const set: JsonValue[] = distinct.map(({ element }) => element);
  return keyed.length < elements.length ? [...set, null] : set;
}
