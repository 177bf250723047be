import { within } from "../../model/address/module.js";
import type { ProviderConfig } from "../../model/address/provider.js";
import { formatResource, parseLegacyKey, type ResourceAddress } from "../../model/address/resource.js";
import { compareKeys, formatKey } from "../../model/address/traversal.js";
import { finding, type Finding } from "../../diagnostics/finding.js";
import { forEachEntry } from "../../json/entries.js";
import { formatPath } from "../../json/value.js";
import type { Instance, Resource } from "../../model/state.js";
import type { ResourceV3 } from "./schema.js";
import type { Integer } from "../../util/go-integer.js";
import type { InstanceUpgrader } from "./instances.js";
import type { LegacyModule } from "./modules.js";
import { createProviderFinder } from "./providers.js";

/** What a legacy state calls a resource is one instance of one. */
interface Entry {
  readonly key: string;
  readonly index: Integer | undefined;
  readonly modulePosition: number;
  readonly old: ResourceV3;
}

interface Group extends ResourceAddress {
  readonly entries: [Entry, ...Entry[]];
}

export function upgradeResources(
  module: LegacyModule,
  upgradeInstances: InstanceUpgrader,
  providers: Map<string, ProviderConfig>,
  findings: Finding[],
): Resource[] {
  const findProviders = createProviderFinder(module.address, providers, findings);

  return readGroups(module, findings).map((address): Resource => {
    const { mode, type, name, entries } = address;
    if (entries.length > 1) entries.sort((a, b) => compareKeys(a.index, b.index));
    const hasIndexes = entries.at(-1)?.index !== undefined;
    if (hasIndexes && entries[0].index === undefined) {
      findings.push(finding("mixed-instance-keys", formatResource(address)));
    }

    const instances: Instance[] = [];
    let previous: Entry | undefined;
    for (const entry of entries) {
      const { index } = entry;
      if (previous && previous.index === index) {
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

function readGroups({ address, listings }: LegacyModule, findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { position, module } of listings) {
    forEachEntry(module.resources, (old, key) => {
      const parsed = parseLegacyKey(key);
      if (!old) findings.push(finding("null-entry", within(address, key), "resource"));
      else if (!parsed) findings.push(finding("invalid-resource-address", within(address, key)));
      else {
        const { mode, name, index, resource } = parsed;
        const entry = { key, index, modulePosition: position, old };
        // The reader gives one string for all equal types, which the passes then look up without hashing it anew.
        const type = old.type === parsed.type ? old.type : parsed.type;
        const group = groups.get(resource);
        if (group) group.entries.push(entry);
        else groups.set(resource, { module: address, mode, type, name, entries: [entry] });
      }
    });
  }
  return [...groups.values()];
}

function pathOf({ modulePosition, key }: Entry): string {
  return formatPath(["modules", modulePosition, "resources", key]);
}
