import { officialSource } from "../../model/address/source.js";
import type { AttributeTypes } from "../../model/attributes/types.js";
import { lookUp } from "../../util/collections.js";
import generated from "./catalogue.json" with { type: "json" };

/** A type as a run of provider releases has it. */
export interface Shape {
  /** The first release of the run. */
  readonly since: string;
  readonly schemaVersion: number;
  readonly attributes: AttributeTypes;
}

export interface Removal {
  /** The first release without the type. */
  readonly removedIn: string;
  /** The last release with it. */
  readonly lastIn: string;
}

/** How one argument has changed. Its path has a star for each list or set, as in `disk.*.size`. */
export interface ArgumentChange {
  readonly kind: "removed" | "required" | "default-changed";
  readonly path: string;
  readonly since: string;
  /** What an object held when the argument was not set, as flat attributes spell it. Absent for a zero value. */
  readonly oldDefault?: string;
  /** Whether a change of the argument replaces the object. */
  readonly replaces?: boolean;
}

/** What the programs of one provider's releases have told. Types are `TYPE` or `data.TYPE`. */
export interface ProviderCatalogue {
  /** The release that stands for "the latest". */
  readonly latest: string;
  /** The first release that has the type on the plugin framework, and so refuses flat attributes. */
  readonly frameworkSince: (type: string) => string | undefined;
  /** Oldest first: those of a framework type, and those that a rule needs. */
  readonly shapes: (type: string) => readonly Shape[];
  readonly removal: (type: string) => Removal | undefined;
  readonly argumentChanges: (type: string) => readonly ArgumentChange[];
}

interface Generated {
  readonly latest: string;
  readonly framework: Readonly<Record<string, { readonly since: string; readonly shapes: readonly Shape[] }>>;
  readonly gone?: readonly string[];
}

/** `npm run catalogue` writes it from the schemas of the real providers. */
const CATALOGUE = generated as unknown as Readonly<Record<string, Generated>>;

export function catalogueOf(source: string): ProviderCatalogue | undefined {
  // The beta provider is generated from the same source, and has the same version numbers.
  const data = CATALOGUE[source === officialSource("google-beta") ? officialSource("google") : source];
  return (
    data && {
      latest: data.latest,
      frameworkSince: (type) => lookUp(data.framework, type)?.since,
      shapes: (type) => lookUp(data.framework, type)?.shapes ?? [],
      removal: (type) =>
        data.gone?.includes(type) ? { removedIn: data.latest, lastIn: "an earlier one" } : undefined,
      argumentChanges: () => [],
    }
  );
}
