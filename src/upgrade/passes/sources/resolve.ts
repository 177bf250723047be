import { knownSource, type ProviderConfig } from "../../../model/address/provider.js";
import { parseSource, shortSource, sourceType } from "../../../model/address/source.js";
import { diagnose, flag, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import type { Resource } from "../../../model/state.js";
import { lookUp, mapChanged, memoize, withField } from "../../../util/collections.js";
import { CONFIRMED_SOURCES, LIKELY_SOURCES } from "../../../providers/sources.js";
import type { ProviderFacts } from "../../settings/providers.js";

/** Gives each legacy provider its source address. */
export function resolveSources(
  resources: readonly Resource[],
  facts: ProviderFacts,
): Outcome<readonly Resource[]> {
  const diagnostics: Diagnostic[] = [];
  const sourceOf = memoize((name: string) => {
    const found = findSource(name, facts);
    diagnostics.push(...found.diagnostics);
    return found.value;
  });
  const resolve = memoize((provider: ProviderConfig) =>
    withField(provider, "source", knownSource(provider) ?? sourceOf(provider.name)),
  );
  const value = mapChanged(resources, (resource) =>
    withField(resource, "provider", resolve(resource.provider)),
  );
  return { value, diagnostics };
}

function findSource(name: string, facts: ProviderFacts): Outcome<string | undefined> {
  const address = `provider.${name}`;
  const option = (source: string): string => flag("--provider-source", `${name}=${shortSource(source)}`);
  const named = (sources: Iterable<string> = []): string[] =>
    [...sources].filter((source) => sourceType(source) === name);
  const origins: [string, (string | undefined)[]][] = [
    ["--provider-source", [facts.sources.get(name)]],
    ["the lock file", named(facts.locked?.keys())],
    ["the schemas file", named(facts.schemas?.keys())],
    ["the built-in table", [parseSource(lookUp(CONFIRMED_SOURCES, name) ?? "")]],
  ];

  for (const [origin, candidates] of origins) {
    const [source, ...rivals] = candidates.filter((candidate) => candidate !== undefined).sort();
    if (source === undefined) continue;
    return rivals.length === 0
      ? { value: source, diagnostics: [diagnose("provider-source", address, source, origin)] }
      : {
          value: undefined,
          diagnostics: [diagnose("ambiguous-provider", address, origin, [source, ...rivals].map(option))],
        };
  }
  const likely = lookUp(LIKELY_SOURCES, name);
  const diagnostic = diagnose(
    "unknown-provider",
    address,
    option(likely ?? "NAMESPACE/TYPE"),
    likely !== undefined,
  );
  return { value: undefined, diagnostics: [diagnostic] };
}
