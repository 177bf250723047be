// Typed values as plain JavaScript, and the way between them and flat attributes.
import { crc32 } from "node:zlib";
import { ExtData } from "@msgpack/msgpack";
import stringify from "fast-json-stable-stringify";
import type { ValueType } from "../../src/model/attributes/types.js";
import { isArgument, mapValues, type Field, type Fields } from "./schema.js";

/** `ExtData` is a value that a plan doesn't know yet. */
export type Value = string | number | boolean | null | ExtData | Value[] | Values;
export interface Values {
  [name: string]: Value;
}
export type Flat = Record<string, string>;

export const isUnknown = (value: unknown): value is ExtData => value instanceof ExtData;

export const isObject = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isUnknown(value);

export const isSame = (one: Value | undefined, other: Value | undefined): boolean =>
  stringify(one ?? null) === stringify(other ?? null);

/** Whether the old SDK would take the value for one that isn't set. */
export function isZero(value: Value | undefined): boolean {
  if (typeof value === "object" && value !== null) {
    return !isUnknown(value) && Object.keys(value).length === 0;
  }
  return !value || value === "0" || value === "false";
}

/** Each primitive value with the names that lead to it, such as `disk.size`. The keys of a map are not names. */
export function leaves(value: Value | undefined, fields: Fields | undefined, path = ""): [string, Value][] {
  if (Array.isArray(value)) return value.flatMap((element) => leaves(element, fields, path));
  if (!isObject(value)) return value === undefined || value === null ? [] : [[path, value]];
  return Object.entries(value).flatMap(([name, member]) =>
    fields
      ? leaves(member, fields[name]?.fields, path ? `${path}.${name}` : name)
      : leaves(member, undefined, path),
  );
}

/** The configuration as Terraform sends it: each argument has its type, and what the schema lacks is left out. */
export function configurationOf(values: Values, fields: Fields): Values {
  return mapValues(fields, (field, name) => {
    const value = isArgument(field) ? conform(values[name] ?? null, field.type, field) : null;
    if (value !== null || !field.isBlock || field.nesting === "single") return value;
    return field.nesting === "map" ? {} : [];
  });
}

/** The value as that type, or null where a user would have to think. */
function conform(value: Value, type: ValueType, field: Field): Value {
  if (value === null || type === "dynamic") return null;
  if (typeof type !== "string" && (type[0] === "list" || type[0] === "set")) {
    const elements = [value].flat().map((element) => conform(element, type[1], field));
    return elements.filter((element) => element !== null);
  }
  if (Array.isArray(value)) return conform(value[0] ?? null, type, field);
  if (typeof type === "string") return typeof value === "object" ? null : primitive(String(value), type);
  if (!isObject(value)) return null;
  if (type[0] === "map") return mapValues(value, (element) => conform(element, type[1], field));
  return configurationOf(value, field.fields ?? {});
}

export function primitive(text: string, type: ValueType): Value {
  if (type === "number") return text === "" || Number.isNaN(Number(text)) ? null : Number(text);
  if (type === "bool") return { true: true, 1: true, false: false, 0: false }[text] ?? null;
  return text;
}

/** Flat attributes as the old SDK stored them, with a hash as the key of each element of a set. */
export function flatten(value: Value, type: ValueType, path = "", flat: Flat = {}): Flat {
  if (value === null) return flat;
  if (typeof type === "string" || type[0] === "tuple") return Object.assign(flat, { [path]: String(value) });
  const members = Object.entries(value as Values);
  if (type[0] !== "object") flat[`${path}.${type[0] === "map" ? "%" : "#"}`] = String(members.length);
  for (const [name, member] of members) {
    const key = type[0] === "set" ? crc32(typeof member === "string" ? member : stringify(member)) : name;
    const inner = type[0] === "object" ? (type[1][name] ?? "string") : type[1];
    flatten(member, inner, path ? `${path}.${key}` : name, flat);
  }
  return flat;
}

/** Flat attributes as nested strings. It needs no schema, as each collection has a key for its size. */
export function unflatten(flat: Flat): Values {
  const nest = (entries: [string, string][]): Value => {
    const own = entries.find(([key]) => key === "");
    if (own && entries.length === 1) return own[1];
    const members = entries.filter(([key]) => !["", "#", "%"].includes(key));
    const has = (marker: string): boolean => entries.some(([key]) => key === marker);
    const isList = has("#") && members.every(([key]) => /^[-~]?\d+(\.|$)/.test(key));
    // Before Terraform 0.7, a map had the same marker as a list.
    if (has("%") || (has("#") && !isList)) return Object.fromEntries(members);

    const groups = new Map<string, [string, string][]>();
    for (const [key, text] of members) {
      const [first = "", ...rest] = key.split(".");
      groups.set(first, [...(groups.get(first) ?? []), [rest.join("."), text]]);
    }
    const nested = Object.fromEntries(Array.from(groups, ([name, group]) => [name, nest(group)]));
    return isList ? Object.values(nested) : nested;
  };
  return nest(Object.entries(flat)) as Values;
}
