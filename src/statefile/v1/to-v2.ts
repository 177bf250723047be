import { moduleFromNames, within } from "../../model/address/module.js";
import type { Change, Changed } from "../../model/changes.js";
import { mapEntries } from "../../json/entries.js";
import { SLICE } from "../../json/layout.js";
import { decodeObject, readJson, type JsonDocument } from "../../json/read.js";
import type { ObjectSlice } from "../../json/slice.js";
import { compactJson } from "../../json/write.js";
import type { InstanceV1, ResourceV1, StateV1 } from "./schema.js";
import type { InstanceV2, ModuleV2, ResourceV2, StateV2 } from "../v2/schema.js";

export function upgradeV1ToV2(old: StateV1): Changed<StateV2> {
  const changes: Change[] = [];
  const modules = old.modules?.map((module): ModuleV2 | null => {
    if (!module) return null;
    const path = module.path?.length ? module.path : ["root"];
    const outputs = mapEntries(module.outputs, (value) => ({ type: "string", value }));
    const resources = mapEntries(module.resources, (resource, key) => {
      const tainted = resource.tainted?.filter((instance) => instance !== null).length ?? 0;
      if (tainted > 0) {
        const address = moduleFromNames(path.slice(1).map((name) => name ?? ""));
        changes.push({ kind: "rescued", address: within(address, key), count: tainted });
      }
      return upgradeResource(resource);
    });
    return { path, outputs, resources };
  });
  return { value: { serial: old.serial, modules }, changes, findings: [] };
}

/** Terraform drops the `tainted` list here. Its objects still exist, so each gets the nearest place in format 2. */
function upgradeResource(old: ResourceV1): ResourceV2 {
  const tainted = (old.tainted ?? []).map((instance) => upgradeInstance(instance, true));
  const promoted = old.primary ? undefined : tainted.find((instance) => instance !== null);
  return {
    depends_on: old.depends_on,
    provider: old.provider,
    primary: promoted ?? upgradeInstance(old.primary ?? null, false),
    deposed: [
      ...(old.deposed ?? []).map((instance) => upgradeInstance(instance, false)),
      ...tainted.filter((instance) => instance !== promoted),
    ],
  };
}

function upgradeInstance(old: InstanceV1 | null, tainted: boolean): InstanceV2 | null {
  return old && { id: old.id, attributes: old.attributes, meta: old.meta && withoutNulls(old.meta), tainted };
}

/** Format 1 has only strings in `meta`, so Go reads a null there as the empty one. */
function withoutNulls(meta: ObjectSlice): ObjectSlice {
  if (!meta.text().includes("null")) return meta;
  const filled = new Map(Array.from(decodeObject(meta.bytes()), ([key, value]) => [key, value ?? ""]));
  return (readJson(Buffer.from(compactJson(filled)), SLICE) as JsonDocument).value as ObjectSlice;
}
