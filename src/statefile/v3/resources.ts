import { within } from "../../model/address/module.js";
import type { ProviderConfig } from "../../model/address/provider.js";
import { formatResource, parseLegacyKey, type LegacyKey } from "../../model/address/resource.js";
import { compareKeys, formatKey } from "../../model/address/traversal.js";
import { finding, type Finding } from "../../diagnostics/finding.js";
import { forEachEntry } from "../../json/entries.js";
import { formatPath } from "../../json/value.js";
import type { Instance, Resource } from "../../model/state.js";
import type { ResourceV3 } from "./schema.js";
import { groupBy } from "../../util/collections.js";
import type { InstanceUpgrader } from "./instances.js";
import type { LegacyModule } from "./modules.js";
import { createProviderFinder } from "./providers.js";

/** What a legacy state calls a resource is one instance of one. */
interface Entry {
  readonly key: string;
  readonly parsed: LegacyKey;
  readonly modulePosition: number;
  readonly old: ResourceV3;
}

export function upgradeResources(
  module: LegacyModule,
  upgradeInstances: InstanceUpgrader,
  providers: Map<string, ProviderConfig>,
  findings: Finding[],
): Resource[] {
  const findProviders = createProviderFinder(module.address, providers, findings);
  const groups = groupBy(readEntries(module, findings), (entry) => entry.parsed.resource);

  return Array.from(groups.values(), (entries): Resource => {
    if (entries.length > 1) entries.sort((a, b) => compareKeys(a.parsed.index, b.parsed.index));
    const { parsed, old } = entries[0];
    const { mode, name, index: firstIndex } = parsed;
    // The reader gives one string for all equal types, which the passes then look up without hashing it anew.
    const type = old.type === parsed.type ? old.type : parsed.type;
    const address = { module: module.address, mode, type, name };
    const hasIndexes = entries.at(-1)?.parsed.index !== undefined;
    if (hasIndexes && firstIndex === undefined) {
      findings.push(finding("mixed-instance-keys", formatResource(address)));
    }

    const instances: Instance[] = [];
    let previous: Entry | undefined;
    for (const entry of entries) {
      const { index } = entry.parsed;
      if (previous && previous.parsed.index === index) {
        const place = formatResource(address) + formatKey(index);
        findings.push(finding("duplicate-instance", place, pathOf(previous), pathOf(entry)));
      }
      upgradeInstances(entry.old, address, index, instances);
      previous = entry;
    }

    const { provider, rivalProviders } = findProviders(address, entries);
    const each = hasIndexes ? "list" : undefined;
    return {
      module: module.address,
      mode,
      type,
      name,
      each,
      provider,
      rivalProviders,
      instances,
      unknownFields: undefined,
    };
  });
}

function readEntries({ address, listings }: LegacyModule, findings: Finding[]): Entry[] {
  const entries: Entry[] = [];
  for (const { position, module } of listings) {
    forEachEntry(module.resources, (old, key) => {
      const parsed = parseLegacyKey(key);
      if (!old) findings.push(finding("null-entry", within(address, key), "resource"));
      else if (!parsed) findings.push(finding("invalid-resource-address", within(address, key)));
      else entries.push({ key, parsed, modulePosition: position, old });
    });
  }
  return entries;
}

function pathOf({ modulePosition, key }: Entry): string {
  return formatPath(["modules", modulePosition, "resources", key]);
}
