// Makes up the objects that an old release would have stored.
import type { Instance, Provider } from "../plugin/provider.js";
import { attributeTypes, mapValues, type Field, type Fields } from "../schema.js";
import type { MadeUp, Subject, Variant } from "../subject.js";
import { flatten, isObject, isSame, isUnknown, leaves, type Value, type Values } from "../values.js";
import { ArgumentMaker, type Creation } from "./arguments.js";
import { wrap } from "./samples.js";

export interface OldObject extends MadeUp {
  readonly instance: Instance;
  /** What the user wrote for the old release. */
  readonly configuration: Values;
  readonly oldDefaults: ReadonlyMap<string, Value>;
}

export interface Created {
  readonly variant: Variant;
  readonly configuration: Values;
  /** By path, what the old provider plans for an argument that is left out. */
  readonly oldDefaults: ReadonlyMap<string, Value>;
  /** The old provider's plan, with what only the cloud could tell made up. */
  readonly stored: Values;
}

/** Each variant that the old provider plans, and why it refuses the others. */
export async function createVariants(
  subject: Subject,
  provider: Provider,
  type: string,
): Promise<{ created: Created[]; refusals: [Variant, string][] }> {
  const maker = new ArgumentMaker(subject, provider, type);
  const creations: [Variant, Creation][] = [];
  // The full variant comes first, as it finds the valid values that the others need for computed arguments.
  for (const variant of ["full", "blocks", "minimal"] as const) {
    creations.unshift([variant, await maker.create(variant)]);
  }

  const never = new Set(subject.types[type]?.never);
  const [, sparse] = creations.find(([variant]) => variant === "blocks") ?? [];
  const defaults = new Map(
    leaves(sparse && "planned" in sparse ? sparse.planned : null, provider.typeSchema(type).fields),
  );
  const settle = (object: Values | undefined, fields: Fields, prefix: string): Values =>
    mapValues(fields, (field, name): Value => {
      const path = prefix + name;
      // In a block that only the cloud filled in, an optional argument is as if it had been left out.
      const value =
        !object && field.optional && !field.computed ? (defaults.get(path) ?? null) : object?.[name];
      if (value === null || (never.has(path) && (!object || isUnknown(value)))) return blankOf(field);
      const inner = (element?: Value): Values =>
        settle(isObject(element) ? element : undefined, field.fields ?? {}, `${path}.`);
      if (value === undefined || isUnknown(value)) {
        const isGiven = subject.types[type]?.values?.[path] !== undefined;
        return field.fields && !isGiven ? wrap(inner(), field.type) : maker.valueOf(path, field);
      }
      if (!field.fields) return object ? value : wrap(value, field.type);
      return Array.isArray(value) ? value.map(inner) : inner(value);
    });

  const created: Created[] = [];
  const refusals: [Variant, string][] = [];
  for (const [variant, creation] of creations) {
    if (creation.refusal !== undefined) refusals.push([variant, creation.refusal]);
    else if (!created.some(({ configuration }) => isSame(configuration, creation.configuration))) {
      created.push({
        variant,
        configuration: creation.configuration,
        oldDefaults: defaults,
        stored: settle(creation.planned, provider.typeSchema(type).fields, ""),
      });
    }
  }
  return { created, refusals };
}

/** When the old SDK read an object back, it stored a zero value for what was not set. */
function blankOf({ type }: Field): Value {
  if (typeof type === "string") return { string: "", number: 0, bool: false, dynamic: null }[type];
  return type[0] === "object" ? null : type[0] === "map" ? {} : [];
}

export function storeObject(
  subject: Subject,
  provider: Provider,
  madeUp: MadeUp,
  { configuration, oldDefaults, stored }: Created,
  isTyped: boolean,
): OldObject {
  const samples = subject.types[madeUp.type];
  const attributes = structuredClone(stored);
  samples?.stored?.(attributes, madeUp);
  const version = { schema_version: madeUp.schemaVersion };
  if (isTyped) return { ...madeUp, configuration, oldDefaults, instance: { ...version, attributes } };

  const flat = flatten(attributes, ["object", attributeTypes(provider.typeSchema(madeUp.type).fields)]);
  samples?.storedFlat?.(flat, madeUp);
  return { ...madeUp, configuration, oldDefaults, instance: { ...version, attributes_flat: flat } };
}
