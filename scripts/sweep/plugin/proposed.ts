// Before it asks for a plan, Terraform merges the configuration with the computed values of the prior object.
import type { Field, Fields } from "../schema.js";
import { isObject, isSame, type Value, type Values } from "../values.js";

export function proposedObject(prior: Values | null, configuration: Values, fields: Fields): Values {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      proposedValue(prior?.[name] ?? null, configuration[name] ?? null, field),
    ]),
  );
}

function proposedValue(prior: Value, configured: Value, { computed, nesting, fields, type }: Field): Value {
  if (configured === null) return computed ? prior : null;
  if (!nesting || !fields) return configured;
  const merge = (before: Value | undefined, element: Value): Value =>
    isObject(before) && isObject(element) ? proposedObject(before, element, fields) : element;

  if (nesting === "single") return merge(prior, configured);
  if (isObject(configured)) {
    const before = isObject(prior) ? prior : {};
    return Object.fromEntries(Object.entries(configured).map(([key, one]) => [key, merge(before[key], one)]));
  }
  const unused = Array.isArray(prior) ? [...prior] : [];
  return (configured as Value[]).map((element, index) => {
    if (type[0] === "list") return merge(unused[index], element);
    // An element of a set has no key, so its prior is one that differs from it only in computed values.
    const at = unused.findIndex((before) => isSame(merge(before, element), before));
    return at < 0 ? element : (unused.splice(at, 1)[0] ?? null);
  });
}
