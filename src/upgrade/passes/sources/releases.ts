import { knownSource, type ProviderConfig } from "../../../model/address/provider.js";
import { parseSource } from "../../../model/address/source.js";
import { finding, type Finding } from "../../../diagnostics/finding.js";
import { providersOf, type Resource } from "../../../model/state.js";
import { mention, type OptionUse } from "../../../options/spelling.js";
import { isBuiltIn } from "../../../providers/sources.js";
import { tablesOf } from "../../../providers/knowledge.js";
import type { ProviderRelease } from "../../../providers/release.js";
import { memoize, setOf } from "../../../util/collections.js";
import { catalogueOf } from "../../../providers/catalogue/catalogue.js";
import type { ProviderFacts } from "../../settings/providers.js";
import { findVersion, namesOf, onlySource } from "./resolve.js";

/** Which release of which provider will read a resource. Nothing, if its source could not be found. */
export type ReleaseFinder = (provider: ProviderConfig) => ProviderRelease | undefined;

export function createReleaseFinder(facts: ProviderFacts): ReleaseFinder {
  // One object for each release lets the passes remember what they have worked out for it.
  const releaseOf = memoize((source: string) =>
    memoize((version: string | undefined): ProviderRelease => ({
      source,
      version,
      schemas: facts.schemas?.get(source),
      expand: facts.expand,
    })),
  );
  return memoize((provider) => {
    const address = knownSource(provider) ?? onlySource(provider.name, facts);
    const source = parseSource(address ?? "");
    if (source === undefined) return undefined;
    return releaseOf(source)(findVersion({ name: provider.name, source: address }, facts));
  });
}

/** Says once for each provider what the upgrade had to assume about it, or couldn't know. */
export function noteAssumptions(resources: readonly Resource[], releaseOf: ReleaseFinder): Finding[] {
  const notes = new Map<string, Finding>();
  for (const provider of providersOf(resources)) {
    const release = releaseOf(provider);
    if (release?.version !== undefined || !release || !catalogueOf(release.source)) continue;
    const option = mention("providerVersions", provider.name, "VERSION");
    notes.set(provider.name, finding("provider-version-assumed", `provider.${provider.name}`, option));
  }
  for (const provider of setOf(resources, (one) => (one.mode === "managed" ? one.provider : undefined))) {
    const source = releaseOf(provider)?.source;
    if (source !== undefined && !isBuiltIn(source) && !catalogueOf(source) && !tablesOf(source)) {
      notes.set(provider.name, finding("provider-unchecked", `provider.${provider.name}`));
    }
  }
  return [...notes.values()];
}

/** The given sources and versions that name no provider of these resources. */
export function findUnusedFacts(resources: readonly Resource[], facts: ProviderFacts): OptionUse[] {
  if (facts.sources.size + facts.versions.size === 0) return [];
  const used = new Set([...providersOf(resources)].flatMap((provider) => namesOf(provider, facts)));
  const unused = (option: OptionUse[0], given: ReadonlyMap<string, string>): OptionUse[] =>
    [...given].filter(([name]) => !used.has(name)).map(([name, value]) => [option, name, value]);
  return [...unused("providerSources", facts.sources), ...unused("providerVersions", facts.versions)];
}
