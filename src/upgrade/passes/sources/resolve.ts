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
    const source = onlySource(name, facts);
    if (source !== undefined) {
      changes.push({
        kind: "source-added",
        provider: name,
        source,
        origin,
        version:
          facts.versions.get(name) ??
          facts.versions.get(sourceType(source)) ??
          facts.locked?.get(parseSource(source) ?? source) ??
          null,
      });
      return source;
    }
    findings.push(explainUnsettled(name, origin, sources));
    return undefined;
  });
  const resolve = memoize((provider: ProviderConfig) =>
    withField(provider, "source", knownSource(provider) ?? sourceOf(provider.name)),
  );
  const value = mapChanged(resources, (resource) =>
    withField(resource, "provider", resolve(resource.provider)),
  );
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

function explainUnsettled(name: string, origin: SourceOrigin, sources: readonly string[]): Finding {
  const address = `provider.${name}`;
  const option = (source: string): Phrase => mention("providerSources", name, shortSource(source));
  if (sources.length > 1) return finding("ambiguous-provider", address, ORIGINS[origin], sources.map(option));
  const likely = lookUp(LIKELY_SOURCES, name);
  return finding("unknown-provider", address, option(likely ?? "NAMESPACE/TYPE"), likely !== undefined);
}
