import { branchUnder, childrenOf, withEntries, type FlatAttributes } from "../../model/attributes/flat.js";
import type { ObjectSlice } from "../../json/slice.js";
import type { InstanceV2, StateV2 } from "./schema.js";
import type { InstanceV3, StateV3 } from "../v3/schema.js";
import { parseGoDecimal } from "../../util/go-integer.js";
import { mapEntries } from "../../json/entries.js";

export function upgradeV2ToV3(old: StateV2): StateV3 {
  const modules = old.modules?.map(
    (module) =>
      module && {
        ...module,
        resources: mapEntries(module.resources, (resource) => ({
          ...resource,
          primary: upgradeInstance(resource.primary ?? null),
          deposed: resource.deposed?.map(upgradeInstance),
        })),
      },
  );
  return { ...old, modules };
}

function upgradeInstance(old: InstanceV2 | null): InstanceV3 | null {
  // Values that aren't strings must reach the next step as they are, for it to report them.
  if (!old?.attributes || old.attributes.countNonText() > 0) return old;
  return { ...old, attributes: upgradeCounts(old.attributes) };
}

/** Format 2 counts lists and maps alike under `NAME.#`. Only the keys below it tell which one it is. */
function upgradeCounts(flat: ObjectSlice): FlatAttributes {
  const changes = new Map<string, string | undefined>();
  for (let position = 0; position < flat.size; position++) {
    const key = flat.keyAt(position);
    // Terraform finds counts with a pattern that stops at a line feed.
    if (!key.endsWith(".#") || key.includes("\n")) continue;
    const name = key.slice(0, -2);
    const members = childrenOf(flat, branchUnder(flat, name)).filter(({ start }) => start !== position);
    const isMap = members.some((member) => parseGoDecimal(member.name) === undefined);
    if (isMap) changes.set(`${name}.%`, flat.textAt(position));
    if (isMap || members.length === 0) changes.set(key, undefined);
  }
  return changes.size === 0 ? flat : withEntries(flat, changes);
}
