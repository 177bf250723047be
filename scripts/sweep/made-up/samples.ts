import type { ValueType } from "../../../src/model/attributes/types.js";
import type { Field } from "../schema.js";
import type { Subject } from "../subject.js";
import type { Value } from "../values.js";

/** What to try, in this order, where a provider refuses a string without saying what it wants. */
export const CANDIDATES = [
  "sample",
  '{"sample":"value"}',
  "10.0.0.0/16",
  "10.0.0.4",
  "11111111-1111-1111-1111-111111111111",
  "https://example.com/sample",
  "2019-01-02T03:04:05Z",
  "1",
  "123456789012",
  "true",
  "/sample/",
  "10s",
  "PT5M",
  "03:00",
  "sample@example.com",
  "c2FtcGxl",
  "SAMPLE",
  "2001:db8::/56",
];

export const NUMBERS = [2, 10, 30, 60, 100, 128, 300, 1024, 3600, 65_000, 0];

/** A value of the field's type that holds this element. */
export function wrap(element: Value, type: ValueType): Value {
  if (typeof type === "string" || type[0] === "object" || type[0] === "tuple") return element;
  if (type[0] === "map") return typeof element === "object" ? element : { key: wrap(element, type[1]) };
  return Array.isArray(element) ? element : [wrap(element, type[1])];
}

export function elementType(type: ValueType): ValueType {
  return typeof type === "string" || type[0] === "object" || type[0] === "tuple"
    ? type
    : elementType(type[1]);
}

/** A first value for a field that has no members. A string is made from the name, so that it can be traced. */
export function sampleOf(subject: Subject, type: string, path: string, field: Field): Value {
  const given = subject.types[type]?.values?.[path];
  if (given !== undefined) return wrap(given, field.type);
  const name = path.split(".").at(-1) ?? "";
  const element = elementType(field.type);
  if (element !== "string") return wrap(element === "bool" ? true : 1, field.type);
  return wrap(subject.guess?.(name, type) ?? `my${name.replaceAll("_", "")}`, field.type);
}
