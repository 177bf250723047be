import { within } from "../../model/address/module.js";
import { formatResource, parseLegacyKey, type LegacyKey } from "../../model/address/resource.js";
import { compareKeys, formatKey } from "../../model/address/traversal.js";
import { diagnose, type Diagnostic } from "../../diagnostics/diagnostic.js";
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
  diagnostics: Diagnostic[],
): Resource[] {
  const findProviders = createProviderFinder(module.address, diagnostics);
  const groups = groupBy(readEntries(module, diagnostics), (entry) => entry.parsed.resource);

  return Array.from(groups.values(), (entries): Resource => {
    if (entries.length > 1) entries.sort((a, b) => compareKeys(a.parsed.index, b.parsed.index));
    const { mode, type, name, index: firstIndex } = entries[0].parsed;
    const address = { module: module.address, mode, type, name };
    const hasIndexes = entries.at(-1)?.parsed.index !== undefined;
    if (hasIndexes && firstIndex === undefined) {
      diagnostics.push(diagnose("mixed-instance-keys", formatResource(address)));
    }

    const instances: Instance[] = [];
    let previous: Entry | undefined;
    for (const entry of entries) {
      const { index } = entry.parsed;
      if (previous && previous.parsed.index === index) {
        const place = formatResource(address) + formatKey(index);
        diagnostics.push(diagnose("duplicate-instance", place, pathOf(previous), pathOf(entry)));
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

function readEntries({ address, listings }: LegacyModule, diagnostics: Diagnostic[]): Entry[] {
  const entries: Entry[] = [];
  for (const { position, module } of listings) {
    forEachEntry(module.resources, (old, key) => {
      const parsed = parseLegacyKey(key);
      if (!old) diagnostics.push(diagnose("null-entry", within(address, key), "resource"));
      else if (!parsed) diagnostics.push(diagnose("invalid-resource-address", within(address, key)));
      else entries.push({ key, parsed, modulePosition: position, old });
    });
  }
  return entries;
}

function pathOf({ modulePosition, key }: Entry): string {
  return formatPath(["modules", modulePosition, "resources", key]);
}
