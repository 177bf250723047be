import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import type { AttributeTypes, ValueType } from "../model/attributes/types.js";
import { parseTypeSchema } from "../providers/schema-block.js";
import { lookUp, memoize } from "../util/collections.js";
import { parseJson } from "../util/foreign-json.js";
import type { ResourceChange } from "./plan.js";

/** The attributes that an object's type has, if they are known. */
export type TypeFinder = (object: ResourceChange) => AttributeTypes | undefined;

const schemas = z.object({
  provider_schemas: z.record(
    z.string(),
    z.object({ resource_schemas: z.optional(z.record(z.string(), z.unknown())) }),
  ),
});

/** Reads `terraform providers schema -json`. */
export function typeFinder(text: string): TypeFinder {
  const providers = parseJson(schemas, text)?.provider_schemas ?? {};
  const parse = memoize((schema: unknown) => parseTypeSchema(schema)?.attributes);
  return ({ provider_name: provider, type }) =>
    parse(lookUp(lookUp(providers, provider)?.resource_schemas ?? {}, type));
}

/** Whether it takes the schema to name what forces a replacement. */
export function hasNestedPath({ change }: ResourceChange): boolean {
  return (change.replace_paths ?? []).some((path) => path.slice(1).some((step) => typeof step === "string"));
}

/** The attributes that force a replacement, as in `disk.size`. */
export function forcingAttributes(object: ResourceChange, types: AttributeTypes = {}): string[] {
  const paths = (object.change.replace_paths ?? []).flatMap(([first, ...steps]) =>
    typeof first === "string" ? [first, ...namesAlong(steps, lookUp(types, first))].join(".") : [],
  );
  return [...new Set(paths)].sort();
}

/** A plan writes a map's key just as it writes a name, so only what the schema vouches for is taken. */
function namesAlong([step, ...rest]: readonly unknown[], type: ValueType | undefined): string[] {
  if (step === undefined || type === undefined || typeof type === "string" || type[0] === "tuple") return [];
  if (type[0] !== "object") return namesAlong(rest, type[1]);
  const inner = typeof step === "string" ? lookUp(type[1], step) : undefined;
  return inner ? [step as string, ...namesAlong(rest, inner)] : [];
}

/** The top-level attributes that an update sets to something else. */
export function updatedAttributes({ change }: ResourceChange): string[] {
  const [before, after] = [change.before ?? {}, change.after ?? {}];
  return Object.keys({ ...before, ...after })
    .filter((name) => !isDeepStrictEqual(before[name] ?? null, after[name] ?? null))
    .sort();
}

/** Whether a part of a top-level attribute is only known after the apply. */
export function isUnknown({ change }: ResourceChange, name: string): boolean {
  const holdsTrue = (value: unknown): boolean =>
    value === true || (typeof value === "object" && value !== null && Object.values(value).some(holdsTrue));
  return holdsTrue(lookUp((change.after_unknown ?? {}) as Record<string, unknown>, name));
}
