import { isJsonObject, JsonNumber, type JsonValue } from "../json/value.js";
import { CopyOf, type NewValues } from "../model/attributes/edit.js";
import { isBlank, type AttributeView } from "../model/attributes/view.js";
import type { Phrase } from "../options/spelling.js";
import type { Condition, Edit, StoredObject, Verb } from "./rule.js";

// The steps that rules are made of. They work on flat and on typed attributes. A path may lead into blocks, and
// a star in it stands for each element of a list or set, as in `disk.*.size`.

/** A value as a table spells it. An object is a map, or a block where it is in a list. */
export type Literal =
  string | number | boolean | null | readonly Literal[] | { readonly [name: string]: Literal };

export function toValue(literal: Literal): JsonValue {
  if (typeof literal === "number") return new JsonNumber(String(literal));
  if (literal === null || typeof literal !== "object") return literal;
  if (Array.isArray(literal)) return (literal as readonly Literal[]).map(toValue);
  return new Map(Object.entries(literal).map(([name, member]) => [name, toValue(member)]));
}

/** Stores each value where the object has none. */
export function fill(defaults: Readonly<Record<string, Literal>>): Verb {
  const values = Object.fromEntries(Object.entries(defaults).map(([path, value]) => [path, toValue(value)]));
  return ({ attributes }) => ({ values: attributes.missing(values) });
}

/** Stores what `compute` makes of the object where it has no value or a blank one. The empty string stores nothing. */
export function derive(pattern: string, compute: (object: StoredObject, path: string) => string): Verb {
  return eachPath([pattern], (path, object) => {
    const text = isBlank(object.attributes.get(path)) ? compute(object, path) : "";
    return text === "" ? undefined : { [path]: text };
  });
}

/** Changes the spelling of a string that is there. */
export function rewrite(pattern: string, change: (text: string, object: StoredObject) => string): Verb {
  return eachPath([pattern], (path, object) => {
    const text = object.attributes.get(path);
    const changed = typeof text === "string" && text !== "" ? change(text, object) : text;
    return changed === text ? undefined : { [path]: changed };
  });
}

/** Copies a value to where there is none. The stars of `to` stand for the same elements as those of `from`. */
export function copy(from: string, to: string): Verb {
  return eachPath([from], (path, { attributes }) => copying(attributes, path, alongside(path, to)));
}

/** Copies a value to where there is none, and drops the original. */
export function move(from: string, to: string): Verb {
  return eachPath([from], (path, { attributes }) =>
    attributes.has(path) ? { [path]: null, ...copying(attributes, path, alongside(path, to)) } : undefined,
  );
}

export function drop(...patterns: string[]): Verb {
  return eachPath(patterns, (path, { attributes }) => (attributes.has(path) ? { [path]: null } : undefined));
}

/** Drops empty strings and empty collections. */
export function dropBlank(...patterns: string[]): Verb {
  return eachPath(patterns, (path, { attributes }) =>
    attributes.has(path) && isBlank(attributes.get(path)) ? { [path]: null } : undefined,
  );
}

/** Numbers the elements of a flat set from 0, as a list needs them. For a set inside another, use a further step. */
export function renumber(...patterns: string[]): Verb {
  return eachPath(patterns, (path, { attributes }) => {
    const keys = attributes.elementKeys(path);
    if (keys.every((key, index) => key === String(index))) return undefined;
    const values: Record<string, CopyOf | null> = {};
    for (const key of keys) values[`${path}.${key}`] = null;
    keys.forEach((key, index) => (values[`${path}.${String(index)}`] = new CopyOf(`${path}.${key}`)));
    return values;
  });
}

/** Makes a map the one block of a list. An empty map stood for no block. */
export function mapToBlock(...patterns: string[]): Verb {
  return eachPath(patterns, (path, { attributes }) => {
    const map = attributes.get(path);
    return isJsonObject(map) ? { [path]: map.size > 0 ? [map] : [] } : undefined;
  });
}

/** Sets the schema version. The rule must do the work of each upgrader that this skips. */
export function stamp(schemaVersion: number): Verb {
  return () => ({ schemaVersion });
}

/** Turns flat attributes into typed ones, at the schema version that the object has by now. */
export const typed: Verb = () => ({ isTyped: true });

export function warn(cause: string, remedy: Phrase): Verb {
  return () => ({ warning: { cause, remedy } });
}

export function only(condition: Condition, verb: Verb): Verb {
  return (object) => (condition(object) ? verb(object) : undefined);
}

/** For a step that only a later release than the rest of its rule needs. */
export function since(release: string, verb: Verb): Verb {
  return only(({ providerHas }) => providerHas(release), verb);
}

/** For an object that a rule must leave as it is. */
export function beyondRepair(cause: string, remedy: Phrase): Edit {
  return { warning: { cause, remedy }, givesUp: true };
}

/** The provider can't take such an object flat, and its schema has no place for the object's attributes. */
export const isBehindFramework: Condition = ({ schemaVersion, frameworkVersion }) =>
  frameworkVersion !== undefined && schemaVersion < frameworkVersion;

function eachPath(
  patterns: readonly string[],
  edit: (path: string, object: StoredObject) => NewValues | undefined,
): Verb {
  return (object) => {
    const values = {};
    for (const pattern of patterns) {
      for (const path of object.attributes.paths(pattern)) Object.assign(values, edit(path, object));
    }
    return { values };
  };
}

function copying(attributes: AttributeView, from: string, to: string): NewValues | undefined {
  return isBlank(attributes.get(to)) && !isBlank(attributes.get(from))
    ? { [to]: new CopyOf(from) }
    : undefined;
}

/** The pattern with each star replaced by the element that `path` has in that place. */
function alongside(path: string, pattern: string): string {
  const steps = path.split(".");
  return pattern
    .split(".")
    .map((step, position) => (step === "*" ? steps[position] : step))
    .join(".");
}
