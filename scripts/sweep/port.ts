// Ports a configuration to today's provider with no more thought than its error messages ask for.
import { sampleOf, wrap } from "./made-up/samples.js";
import { fieldAt, isArgument, type Fields } from "./schema.js";
import type { Subject } from "./subject.js";
import { isObject, isZero, leaves, type Value, type Values } from "./values.js";

export interface Porting {
  readonly subject: Subject;
  readonly type: string;
  readonly fields: Fields;
  /** The old object. */
  readonly old: Values;
  /** The object as today's provider has read it. */
  readonly read: Values;
  /** Arguments to set to what the object has, as the checklist says. */
  readonly advised?: readonly string[];
}

/**
 * An argument that still exists keeps its value. One that is now required takes the object's value, or else a made-up
 * one. An optional one is added only where it holds the value of an argument that is gone, and so is its new name.
 */
export function portConfiguration(
  configuration: Values,
  { subject, type, fields, old, read, advised = [] }: Porting,
): Values {
  const homeless = new Set(
    namedLeaves(configuration)
      .filter(([path, value]) => !isZero(value) && !hasArgument(fields, path))
      .map(([, value]) => String(value)),
  );
  const port = (written: Values, now: Values, before: Values, inner: Fields, prefix: string): Values => {
    const ported: Values = {};
    for (const [name, field] of Object.entries(inner)) {
      if (!isArgument(field) || prefix + name === "id") continue;
      const isNewName =
        isZero(before[name]) && leaves(now[name], undefined).some(([, value]) => homeless.has(String(value)));
      const value = written[name] ?? null;
      if (value === null && advised.includes(prefix + name)) {
        ported[name] = now[name] ?? null;
        continue;
      }
      if (value === null && !field.required && !isNewName) continue;
      if (!field.fields) {
        const held = now[name] === "" ? null : now[name];
        ported[name] = value ?? held ?? sampleOf(subject, type, prefix + name, field);
        continue;
      }
      const blocks = value === null ? objects(now[name]).map(() => ({})) : objects(value);
      ported[name] = wrap(
        (blocks.length === 0 && field.required ? [{}] : blocks).map((block, at) =>
          port(
            block,
            objects(now[name])[at] ?? {},
            objects(before[name])[at] ?? {},
            field.fields ?? {},
            `${prefix}${name}.`,
          ),
        ),
        field.type,
      );
    }
    return ported;
  };
  const ported = port(structuredClone(configuration), read, old, fields, "");
  subject.types[type]?.port?.(ported, old);
  return ported;
}

/** For an object whose configuration is not known: its arguments that aren't blank, and that only a user sets. */
export function argumentsOf(object: Values, fields: Fields): Values {
  const values: Values = {};
  for (const [name, value] of Object.entries(object)) {
    const field = fields[name];
    if (value === "" || (typeof value === "object" && isZero(value))) continue;
    if (field && (!isArgument(field) || field.computed)) continue;
    values[name] = field?.fields
      ? objects(value).map((block) => argumentsOf(block, field.fields ?? {}))
      : value;
  }
  return values;
}

const objects = (value: Value | undefined): Values[] => [value ?? null].flat().filter(isObject);

/** Each primitive value by its names. With no schema, an object in a list is a block, and any other is a map. */
export function namedLeaves(object: Values, prefix = ""): [string, Value][] {
  return Object.entries(object).flatMap(([name, value]) =>
    Array.isArray(value) && value.some(isObject)
      ? objects(value).flatMap((block) => namedLeaves(block, `${prefix}${name}.`))
      : leaves(value, undefined, prefix + name),
  );
}

export function hasArgument(fields: Fields, path: string): boolean {
  const field = fieldAt(fields, path);
  return field !== undefined && isArgument(field);
}
