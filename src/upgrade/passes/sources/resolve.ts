import { finding, type Finding } from "../../../diagnostics/finding.js";
import { knownSource, type ProviderConfig } from "../../../model/address/provider.js";
import { parseSource, shortSource, sourceType } from "../../../model/address/source.js";
import type { Change, Changed, SourceOrigin } from "../../../model/changes.js";
import type { Resource } from "../../../model/state.js";
import { mention, type Phrase } from "../../../options/spelling.js";
import { CONFIRMED_SOURCES, LIKELY_SOURCES } from "../../../providers/sources.js";
import { lookUp, mapChanged, memoize, withField } from "../../../util/collections.js";
import { ORIGINS } from "../../changes.js";
import type { ProviderFacts } from "../../settings/providers.js";

/** Gives each legacy provider its source address. */
export function resolveSources(
  resources: readonly Resource[],
  facts: ProviderFacts,
): Changed<readonly Resource[]> {
  const changes: Change[] = [];
  const findings: Finding[] = [];
  const sourceOf = memoize((name: string) => {
    const { origin, sources } = findSources(name, facts);
    const [source] = sources;
    if (source === undefined || sources.length > 1) {
      findings.push(explainUnsettled(name, origin, sources));
      return undefined;
    }
    const version = findVersion({ name, source }, facts) ?? null;
    changes.push({ kind: "source-added", provider: name, source, origin, version });
    return source;
  });
  const resolve = memoize((provider: ProviderConfig) =>
    withField(provider, "source", knownSource(provider) ?? sourceOf(provider.name)),
  );
  const value = mapChanged(resources, (resource) => {
    const provider = resolve(resource.provider);
    return provider === resource.provider ? resource : { ...resource, provider };
  });
  return { value, changes, findings };
}

export function onlySource(name: string, facts: ProviderFacts): string | undefined {
  const { sources } = findSources(name, facts);
  return sources.length === 1 ? sources[0] : undefined;
}

/** The sources that a legacy name may stand for, from the first place that has any. */
export function findSources(name: string, facts: ProviderFacts): { origin: SourceOrigin; sources: string[] } {
  const named = (sources: Iterable<string> = []): string[] =>
    [...sources].filter((source) => sourceType(source) === name);
  const origins: [SourceOrigin, (string | undefined)[]][] = [
    ["option", [facts.sources.get(name)]],
    ["lock-file", named(facts.locked?.keys())],
    ["schemas", named(facts.schemas?.keys())],
    ["built-in", [parseSource(lookUp(CONFIRMED_SOURCES, name) ?? "")]],
  ];
  for (const [origin, candidates] of origins) {
    const sources = candidates.filter((candidate) => candidate !== undefined).sort();
    if (sources.length > 0) return { origin, sources };
  }
  return { origin: "built-in", sources: [] };
}

type Named = Pick<ProviderConfig, "name" | "source">;

/** The version that the user gave for a provider, or else the lock file's. */
export function findVersion(provider: Named, facts: ProviderFacts): string | undefined {
  const given = namesOf(provider, facts).map((name) => facts.versions.get(name));
  return (
    given.find((one) => one !== undefined) ?? facts.locked?.get(parseSource(provider.source ?? "") ?? "")
  );
}

/** An upgraded state no longer has the legacy name, but the same options must still find the provider. */
export function namesOf({ name, source }: Named, facts: ProviderFacts): string[] {
  const aliases = [...facts.sources].filter(([, given]) => given === source).map(([alias]) => alias);
  return [name, ...aliases, sourceType(source ?? name)];
}

function explainUnsettled(name: string, origin: SourceOrigin, sources: readonly string[]): Finding {
  const address = `provider.${name}`;
  const option = (source: string): Phrase => mention("providerSources", name, shortSource(source));
  if (sources.length > 1) return finding("ambiguous-provider", address, ORIGINS[origin], sources.map(option));
  const likely = lookUp(LIKELY_SOURCES, name);
  return finding("unknown-provider", address, option(likely ?? "NAMESPACE/TYPE"), likely !== undefined);
}
