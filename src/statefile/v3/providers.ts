import type { ModuleAddress } from "../../model/address/module.js";
import {
  formatProvider,
  impliedProvider,
  parseLegacyProvider,
  type ProviderConfig,
} from "../../model/address/provider.js";
import { formatResource, type ResourceAddress } from "../../model/address/resource.js";
import { finding, type Finding } from "../../diagnostics/finding.js";
import type { Resource } from "../../model/state.js";
import type { ResourceV3 } from "./schema.js";
import { distinct, memoize, NONE } from "../../util/collections.js";

type ProviderFinder = (
  resource: ResourceAddress,
  entries: readonly { readonly old: ResourceV3 }[],
) => Pick<Resource, "provider" | "rivalProviders">;

/**
 * Each legacy instance names its own provider. One that is named wins over one that is absent.
 * The modules share `absolute`, so that the passes meet one object for each address that is the same in all.
 */
export function createProviderFinder(
  module: ModuleAddress,
  absolute: Map<string, ProviderConfig>,
  findings: Finding[],
): ProviderFinder {
  // Only an address without modules of its own comes back with the very module that it was given.
  const marked = (provider: ProviderConfig): ProviderConfig =>
    provider.module === module && module.steps.length > 0 ? { ...provider, isModuleAssumed: true } : provider;
  const implied = memoize((type: string) => marked(impliedProvider(type, module)));
  const parse = memoize((text: string) => {
    const provider = absolute.get(text) ?? parseLegacyProvider(text, module);
    if (provider && provider.module !== module) absolute.set(text, provider);
    const isShortened =
      provider?.alias?.includes(".") === false && /^(?!module\.|provider\.)[^.]+\.[^.]+\./.test(text);
    return { provider: provider && marked(provider), isShortened };
  });

  return (resource, entries) => {
    const named: ProviderConfig[] = [];
    for (const text of distinctProviders(entries)) {
      const { provider, isShortened } = parse(text);
      if (provider) named.push(provider);
      else findings.push(finding("invalid-provider", formatResource(resource), text));
      if (provider && isShortened) {
        findings.push(
          finding("provider-shortened", formatResource(resource), text, formatProvider(provider)),
        );
      }
    }
    return {
      provider: named[0] ?? implied(resource.type),
      rivalProviders: named.length > 1 ? named.slice(1) : NONE,
    };
  };
}

function distinctProviders(entries: readonly { readonly old: ResourceV3 }[]): string[] {
  const texts: string[] = [];
  let last = "";
  for (const { old } of entries) if (old.provider && old.provider !== last) texts.push((last = old.provider));
  return distinct(texts);
}
