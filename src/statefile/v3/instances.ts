import { rewriteLegacyReference } from "../../model/address/reference.js";
import type { ResourceAddress } from "../../model/address/resource.js";
import { hasText, NO_ATTRIBUTES, withEntries, type FlatAttributes } from "../../model/attributes/flat.js";
import { finding, type Finding } from "../../diagnostics/finding.js";
import { EMPTY_OBJECT } from "../../json/value.js";
import { formatInstance, type Instance } from "../../model/state.js";
import type { InstanceV3, ResourceV3 } from "./schema.js";
import { isSameList, NONE } from "../../util/collections.js";
import type { Integer } from "../../util/go-integer.js";
import { checkFlatAttributes } from "../attribute-check.js";
import { createMetaUpgrader } from "./meta.js";

/** Adds the current and deposed objects of one legacy entry to `instances`. */
export type InstanceUpgrader = (
  old: ResourceV3,
  resource: ResourceAddress,
  key: Integer | undefined,
  instances: Instance[],
) => void;

export function createInstanceUpgrader(findings: Finding[]): InstanceUpgrader {
  const upgradeMeta = createMetaUpgrader(findings);
  // The instances of a resource follow one another, and nearly always share their list.
  let lastList: readonly (string | null)[] = NONE;
  let dependsOn: readonly string[] = NONE;

  function upgrade(
    old: InstanceV3,
    resource: ResourceAddress,
    key: Integer | undefined,
    deposed: string | undefined,
  ): Instance {
    const flat = withSyntheticId(old);
    const meta = upgradeMeta(old.meta);
    const instance: Instance = {
      key,
      tainted: old.tainted ?? false,
      deposed,
      schemaVersion: meta?.schemaVersion ?? 0,
      typed: flat ? undefined : EMPTY_OBJECT,
      flat,
      sensitiveAttributes: undefined,
      private: meta?.private,
      dependencies: NONE,
      dependsOn,
      unknownFields: undefined,
    };
    checkFlatAttributes(old.attributes, resource, instance, findings);
    if (!meta) {
      const expected = "an object whose meta holds no number past the range of a 64-bit float";
      findings.push(finding("invalid-field", formatInstance(resource, instance), expected));
    }
    return instance;
  }

  return (old, resource, key, instances) => {
    const list = old.depends_on ?? NONE;
    if (!isSameList(list, lastList)) {
      dependsOn = list.map((dependency) => rewriteLegacyReference(dependency ?? ""));
    }
    lastList = list;
    if (old.primary) instances.push(upgrade(old.primary, resource, key, undefined));
    let count = 0;
    for (const object of old.deposed ?? NONE) {
      // Terraform numbers these in order, so that the result is the same every time.
      if (object) instances.push(upgrade(object, resource, key, (++count).toString(16).padStart(8, "0")));
      else {
        findings.push(
          finding("null-entry", formatInstance(resource, { key, deposed: undefined }), "instance"),
        );
      }
    }
  };
}

/** Format 4 has no `id` beside the attributes, so one that only stands there moves into them. */
function withSyntheticId({ id, attributes }: InstanceV3): FlatAttributes | undefined {
  if (attributes && hasText(attributes, "id")) return attributes;
  const text = id?.text();
  return text ? withEntries(attributes ?? NO_ATTRIBUTES, new Map([["id", text]])) : (attributes ?? undefined);
}
