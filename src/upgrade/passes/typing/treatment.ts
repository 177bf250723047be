import type { LocalResource } from "../../../model/address/resource.js";
import type { ProviderRelease } from "../../../model/address/source.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import { lookUp } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import { findBridge, type Bridge } from "./bridges.js";
import { catalogueOf, type FrameworkType } from "../../../providers/catalogue/catalogue.js";
import type { ProviderFacts } from "../../settings/providers.js";

/** What must happen to the attributes of an object, for its provider to read them. */
export type Treatment =
  | { readonly kind: "keep" | "type-gone" | "malformed-schema" }
  | { readonly kind: "mismatch"; readonly current: number }
  | {
      readonly kind: "type";
      readonly current: number;
      readonly bridge: Bridge;
      readonly attributes?: AttributeTypes;
    };

const KEEP: Treatment = { kind: "keep" };

/** The schemas file describes the user's own provider, so it counts for more than the catalogue. */
export function chooseTreatment(
  { mode, type }: LocalResource,
  stored: number,
  { source, version }: ProviderRelease,
  facts: ProviderFacts,
): Treatment {
  const schema = facts.schemas?.get(source)?.[mode](type);
  if (schema === "malformed") return { kind: "malformed-schema" };
  if (schema === "absent") return mode === "managed" ? { kind: "type-gone" } : KEEP;
  if (!schema && mode === "managed" && isGone(type, source, version)) return { kind: "type-gone" };

  const framework = catalogueOf(source)?.framework ?? {};
  const known = lookUp(framework, mode === "data" ? `data.${type}` : type);
  const isFramework = schema
    ? schema.looksLikeFramework || facts.expand.has(type)
    : known && hasReached(version, known.since);
  const current = schema ?? known?.shapes.findLast((shape) => hasReached(version, shape.since));
  if (!isFramework || !current) return KEEP;

  const { schemaVersion, attributes } = current;
  if (stored === schemaVersion) {
    return { kind: "type", current: schemaVersion, bridge: { schemaVersion }, attributes };
  }
  // No provider upgrades a data source: every plan reads it again.
  if (mode === "data") return KEEP;
  return (
    (known && bridged(type, stored, schemaVersion, known)) || { kind: "mismatch", current: schemaVersion }
  );
}

function bridged(
  type: string,
  stored: number,
  current: number,
  { shapes }: FrameworkType,
): Treatment | undefined {
  const bridge = findBridge(type, stored, current);
  const attributes = shapes.findLast(
    (shape) => shape.schemaVersion === (bridge?.readAs ?? bridge?.schemaVersion),
  )?.attributes;
  return bridge && { kind: "type", current, bridge, attributes };
}

function isGone(type: string, source: string, version: string | undefined): boolean {
  const catalogue = catalogueOf(source);
  if (!catalogue || !hasReached(version, catalogue.latest)) return false;
  return catalogue.present ? !catalogue.present.includes(type) : catalogue.gone?.includes(type) === true;
}
