import { officialSource } from "../../model/address/source.js";
import type { AttributeTypes } from "../../model/attributes/types.js";
import generated from "./catalogue.json" with { type: "json" };

/** A type as a run of provider releases has it. */
export interface Shape {
  /** The first release of the run. */
  readonly since: string;
  readonly schemaVersion: number;
  readonly attributes: AttributeTypes;
}

export interface FrameworkType {
  /** The first release that has the type on the plugin framework, and so refuses flat attributes. */
  readonly since: string;
  /** Oldest first. Those from before the framework are here for their schema versions. */
  readonly shapes: readonly Shape[];
}

export interface ProviderCatalogue {
  /** The release that stands for "the latest". */
  readonly latest: string;
  /** By `TYPE` or `data.TYPE`. */
  readonly framework: Readonly<Record<string, FrameworkType>>;
  /** For a small provider, all the resource types of the latest release. */
  readonly present?: readonly string[];
  /** For a large one, the resource types of the 0.11 years that the latest release lacks. */
  readonly gone?: readonly string[];
}

/** `npm run catalogue` writes it from the schemas of the real providers. */
const CATALOGUE = generated as unknown as Readonly<Record<string, ProviderCatalogue>>;

export function catalogueOf(source: string): ProviderCatalogue | undefined {
  // The beta provider is generated from the same source, and has the same version numbers.
  return CATALOGUE[source === officialSource("google-beta") ? officialSource("google") : source];
}
