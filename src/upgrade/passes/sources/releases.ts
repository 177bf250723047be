import type { ProviderConfig } from "../../../model/address/provider.js";
import { parseSource, sourceType } from "../../../model/address/source.js";
import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { Resource } from "../../../model/state.js";
import { mention, type OptionUse } from "../../../options/spelling.js";
import type { ProviderRelease } from "../../../providers/release.js";
import { memoize } from "../../../util/collections.js";
import { catalogueOf } from "../../../providers/catalogue/catalogue.js";
import type { ProviderFacts } from "../../settings/providers.js";

/** Which release of which provider will read a resource. Nothing, if its source could not be found. */
export type ReleaseFinder = (provider: ProviderConfig) => ProviderRelease | undefined;

export function createReleaseFinder(facts: ProviderFacts): ReleaseFinder {
  return memoize((provider) => {
    const source = parseSource(provider.source ?? "");
    if (source === undefined) return undefined;
    const given = namesOf(provider, facts).map((name) => facts.versions.get(name));
    const version = given.find((one) => one !== undefined) ?? facts.locked?.get(source);
    return { source, version, schemas: facts.schemas?.get(source), expand: facts.expand };
  });
}

/** A note for each provider whose version matters to the result, and isn't known. */
export function noteAssumedVersions(resources: readonly Resource[], releaseOf: ReleaseFinder): Finding[] {
  const names = new Set<string>();
  for (const provider of providersOf(resources)) {
    const release = releaseOf(provider);
    if (release && release.version === undefined && catalogueOf(release.source)) names.add(provider.name);
  }
  return Array.from(names, (name) =>
    finding("provider-version-assumed", `provider.${name}`, mention("providerVersions", name, "VERSION")),
  );
}

/** The given sources and versions that name no provider of these resources. */
export function findUnusedFacts(resources: readonly Resource[], facts: ProviderFacts): OptionUse[] {
  if (facts.sources.size + facts.versions.size === 0) return [];
  const used = new Set([...providersOf(resources)].flatMap((provider) => namesOf(provider, facts)));
  const unused = (option: OptionUse[0], given: ReadonlyMap<string, string>): OptionUse[] =>
    [...given].filter(([name]) => !used.has(name)).map(([name, value]) => [option, name, value]);
  return [...unused("providerSources", facts.sources), ...unused("providerVersions", facts.versions)];
}

function providersOf(resources: readonly Resource[]): Set<ProviderConfig> {
  return new Set(resources.map((resource) => resource.provider));
}

/** An upgraded state no longer has the legacy name, but the same options must still find the provider. */
function namesOf({ name, source }: ProviderConfig, facts: ProviderFacts): string[] {
  const aliases = [...facts.sources].filter(([, given]) => given === source).map(([alias]) => alias);
  return [name, ...aliases, sourceType(source ?? name)];
}
