import type { LocalResource, Mode } from "../model/address/resource.js";
import type { AttributeTypes } from "../model/attributes/types.js";
import { lookUp, memoize } from "../util/collections.js";
import { hasReached } from "../util/version.js";
import { catalogueOf, type Removal } from "./catalogue/catalogue.js";
import { tablesOf } from "./knowledge.js";
import type { ProviderTypes } from "./schemas-file.js";

/** The provider that will read an object. */
export interface ProviderRelease {
  readonly source: string;
  /** Without one, it is taken to be the latest. */
  readonly version: string | undefined;
  /** From the user's schemas file. They describe this very release, so they count for more than the catalogue. */
  readonly schemas: ProviderTypes | undefined;
  /** The types in those schemas that the user says are on the plugin framework. */
  readonly expand: ReadonlySet<string>;
}

/** What a release makes of the objects of one type. */
export type TypeSupport =
  | { readonly kind: "reads-flat" | "gone" | "malformed-schema" }
  | { readonly kind: "framework"; readonly schemaVersion: number; readonly attributes: AttributeTypes };

const READS_FLAT: TypeSupport = { kind: "reads-flat" };

const supportByRelease = new WeakMap<ProviderRelease, Record<Mode, (type: string) => TypeSupport>>();

/** Several passes ask this of each resource, so it is worked out once for each release and type. */
export function supportOf(
  { mode, type }: Pick<LocalResource, "mode" | "type">,
  release: ProviderRelease,
): TypeSupport {
  let support = supportByRelease.get(release);
  if (!support) {
    support = {
      managed: memoize((name: string) => findSupport("managed", name, release)),
      data: memoize((name: string) => findSupport("data", name, release)),
    };
    supportByRelease.set(release, support);
  }
  return (mode === "data" ? support.data : support.managed)(type);
}

function findSupport(mode: Mode, type: string, release: ProviderRelease): TypeSupport {
  const { source, version } = release;
  const schema = release.schemas?.[mode](type);
  if (schema === "malformed") return { kind: "malformed-schema" };
  if (schema === "absent") return mode === "managed" ? { kind: "gone" } : READS_FLAT;
  if (schema) {
    return schema.looksLikeFramework || release.expand.has(type)
      ? { ...schema, kind: "framework" }
      : READS_FLAT;
  }
  const removal = mode === "managed" ? removalOf(source, type) : undefined;
  if (removal && hasReached(version, removal.removedIn)) return { kind: "gone" };

  const catalogue = catalogueOf(source);
  if (mode === "managed" && catalogue?.lacks(type) && hasReached(version, catalogue.latest)) {
    return { kind: "gone" };
  }
  const key = mode === "data" ? `data.${type}` : type;
  const first = catalogue?.frameworkSince(key);
  if (first === undefined || !hasReached(version, first)) return READS_FLAT;
  const shape = catalogue?.shapes(key).findLast(({ since }) => hasReached(version, since));
  return shape ? { kind: "framework", ...shape } : READS_FLAT;
}

/** The types that the attributes of a managed type had at one of its schema versions. */
export function typesAt(source: string, type: string, schemaVersion: number): AttributeTypes | undefined {
  return catalogueOf(source)
    ?.shapes(type)
    .findLast((shape) => shape.schemaVersion === schemaVersion)?.attributes;
}

export function removalOf(source: string, type: string): Removal | undefined {
  return catalogueOf(source)?.removal(type) ?? lookUp(tablesOf(source)?.successors ?? {}, type)?.removal;
}
