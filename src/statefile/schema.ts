import type { Entries } from "../json/entries.js";
import {
  entriesOf,
  listOf,
  orAbsent,
  orNull,
  PLAIN_BOOLEAN,
  PLAIN_JSON,
  PLAIN_STRING,
  plainThat,
  SLICE,
  STRING_SLICE,
  type Layout,
} from "../json/layout.js";
import { JsonNumber } from "../json/value.js";
import { parseGoUnsigned } from "../util/go-integer.js";
import { isVersion } from "../util/version.js";

// The pieces that the schemas of all formats share.

type Nullish<T> = Layout<T | null | undefined>;

/** Go reads null or an absent field as its zero value. */
export function nullish<T>(layout: Layout<T>): Nullish<T> {
  return orAbsent(orNull(layout));
}

export const text = nullish(PLAIN_STRING);
/** For text that differs from object to object, and that is rarely read. */
export const undecodedText = nullish(STRING_SLICE);
export const boolean = nullish(PLAIN_BOOLEAN);
export const texts = list(PLAIN_STRING);
export const json = orAbsent(PLAIN_JSON);
export const slice = nullish(SLICE);

export const integer = nullish(
  plainThat<JsonNumber>(
    (value) => value instanceof JsonNumber && /^-?\d{1,20}$/.test(value.text),
    "a whole number",
  ),
);

export const unsigned = nullish(
  plainThat<JsonNumber>(
    (value) => value instanceof JsonNumber && parseGoUnsigned(value.text) !== undefined,
    "a whole number from 0 to 2^64 - 1",
  ),
);

export const stamp = textThat((value) => value === "" || isVersion(value), "a version such as 0.11.14");

export function textThat(holds: (value: string) => boolean, expected: string): Nullish<string> {
  return nullish(plainThat<string>((value) => typeof value === "string" && holds(value), expected));
}

/** A list whose items may be null. */
export function list<T>(item: Layout<T>): Nullish<readonly (T | null)[]> {
  return nullish(listOf(orNull(item)));
}

/** An object with free keys, whose values may be null. */
export function entries<T>(item: Layout<T>): Nullish<Entries<T | null>> {
  return nullish(entriesOf(orNull(item)));
}
