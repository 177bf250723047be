import type { Mode } from "../model/address/resource.js";
import { parseSource } from "../model/address/source.js";
import { finding, failure, type Outcome } from "../diagnostics/finding.js";
import { toUtf8 } from "../json/encoding.js";
import type { Entries } from "../json/entries.js";
import { entriesOf, SLICE, structOf } from "../json/layout.js";
import { MAX_INPUT_BYTES } from "../json/limits.js";
import { readJson } from "../json/read.js";
import { JsonError } from "../json/scanner.js";
import { ObjectSlice } from "../json/slice.js";
import { memoize } from "../util/collections.js";
import { parseTypeSchema, type TypeSchema } from "./schema-block.js";

/** A cloud provider has thousands of types and a state uses few, so each is decoded when it is asked for. */
export type ProviderTypes = Readonly<Record<Mode, (type: string) => TypeSchema | "absent" | "malformed">>;

/** By source address. */
export type Schemas = ReadonlyMap<string, ProviderTypes>;

interface ProviderJson {
  readonly resource_schemas?: unknown;
  readonly data_source_schemas?: unknown;
}

const TYPES = entriesOf(SLICE);
const LAYOUT = structOf({
  provider_schemas: entriesOf(structOf({ resource_schemas: TYPES, data_source_schemas: TYPES })),
});

export function parseSchemas(content: string | Uint8Array): Outcome<Schemas | undefined> {
  const invalid = (cause: string): Outcome<undefined> => failure(finding("invalid-schemas", "", cause));
  const bytes = Buffer.byteLength(content) > MAX_INPUT_BYTES ? undefined : toUtf8(content);
  if (!bytes) return invalid("it is too large, or not valid text");

  const document = readJson(bytes, LAYOUT);
  if (document instanceof JsonError) return invalid("it is not valid JSON");
  const providers = asMap((document.value as { provider_schemas?: unknown } | null)?.provider_schemas);
  if (!providers) return invalid('it has no "provider_schemas"');

  const schemas = new Map<string, ProviderTypes>();
  for (const [address, provider] of providers as Map<string, ProviderJson | null>) {
    const source = parseSource(address);
    if (source === undefined) {
      return invalid("it names a provider without its source, as Terraform 0.12 does");
    }
    schemas.set(source, {
      managed: lookUpIn(provider?.resource_schemas),
      data: lookUpIn(provider?.data_source_schemas),
    });
  }
  return { value: schemas, findings: [] };
}

/** Nothing, if the file has something other than an object here. */
function asMap(value: unknown): Map<string, unknown> | undefined {
  const { keys, values = [] } = (value ?? {}) as Partial<Entries<unknown>>;
  return Array.isArray(keys) ? new Map(keys.map((key, position) => [key, values[position]])) : undefined;
}

function lookUpIn(entries: unknown): ProviderTypes[Mode] {
  const types = asMap(entries);
  return memoize((type: string) => {
    const slice = types?.get(type);
    if (slice === undefined) return "absent";
    return (slice instanceof ObjectSlice && parseTypeSchema(JSON.parse(slice.text()))) || "malformed";
  });
}
