import type { ProviderConfig } from "../../../model/address/provider.js";
import { parseSource, sourceType, type ProviderRelease } from "../../../model/address/source.js";
import { diagnose, flag, type Diagnostic } from "../../../diagnostics/diagnostic.js";
import type { Resource } from "../../../model/state.js";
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
    return { source, version: given.find((version) => version !== undefined) ?? facts.locked?.get(source) };
  });
}

/** A note for each provider whose version matters to the result, and isn't known. */
export function noteAssumedVersions(resources: readonly Resource[], releaseOf: ReleaseFinder): Diagnostic[] {
  const names = new Set<string>();
  for (const provider of providersOf(resources)) {
    const release = releaseOf(provider);
    if (release && release.version === undefined && catalogueOf(release.source)) names.add(provider.name);
  }
  return Array.from(names, (name) =>
    diagnose("provider-version-assumed", `provider.${name}`, flag("--provider-version", `${name}=VERSION`)),
  );
}

/** The `--provider-source` and `--provider-version` flags that name no provider of these resources. */
export function findUnusedFacts(resources: readonly Resource[], facts: ProviderFacts): string[] {
  if (facts.sources.size + facts.versions.size === 0) return [];
  const used = new Set([...providersOf(resources)].flatMap((provider) => namesOf(provider, facts)));
  const unused = (option: string, given: ReadonlyMap<string, string>): string[] =>
    [...given].filter(([name]) => !used.has(name)).map(([name, value]) => flag(option, `${name}=${value}`));
  return [...unused("--provider-source", facts.sources), ...unused("--provider-version", facts.versions)];
}

function providersOf(resources: readonly Resource[]): Set<ProviderConfig> {
  return new Set(resources.map((resource) => resource.provider));
}

/** An upgraded state no longer has the legacy name, but the same options must still find the provider. */
function namesOf({ name, source }: ProviderConfig, facts: ProviderFacts): string[] {
  const aliases = [...facts.sources].filter(([, given]) => given === source).map(([alias]) => alias);
  return [name, ...aliases, sourceType(source ?? name)];
}
