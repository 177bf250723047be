import { finding, type Finding } from "../../../diagnostics/finding.js";
import { formatResource } from "../../../model/address/resource.js";
import type { Change, Changed } from "../../../model/changes.js";
import { flatInForce, formatInstance, withInstances, type Resource } from "../../../model/state.js";
import { supportOf } from "../../../providers/release.js";
import { mapChanged } from "../../../util/collections.js";
import type { ReleaseFinder } from "../sources/releases.js";
import { Expansion } from "./expansion.js";

/** Types the attributes of framework resources. Those on the old SDK stay flat, so that its migrations run. */
export function typeAttributes(
  resources: readonly Resource[],
  releaseOf: ReleaseFinder,
): Changed<readonly Resource[]> {
  const changes: Change[] = [];
  const findings: Finding[] = [];
  const expansion = new Expansion(changes, findings);
  const counts = new Map<string, number>();

  const value = mapChanged(resources, (resource) => {
    const { type } = resource;
    const release = releaseOf(resource.provider);
    const support = release && supportOf(resource, release);
    if (support?.kind === "malformed-schema") {
      findings.push(
        finding("invalid-schemas", formatResource(resource), `its entry for ${type} is malformed`),
      );
    }
    if (support?.kind !== "framework") return resource;

    const current = support.schemaVersion;
    let count = 0;
    const instances = mapChanged(resource.instances, (instance) => {
      // Whether typed attributes of another version can be read is for the provider to say.
      if (!flatInForce(instance)) return instance;
      const stored = instance.schemaVersion;
      if (stored === current) {
        count++;
        return expansion.typed(resource, instance, support.attributes);
      }
      // No provider upgrades a data source: every plan reads it again.
      if (resource.mode === "managed") {
        const address = formatInstance(resource, instance);
        findings.push(finding("schema-version-mismatch", address, String(stored), current, stored > current));
      }
      return instance;
    });
    expansion.finish(resource);
    if (count > 0) counts.set(type, (counts.get(type) ?? 0) + count);
    return withInstances(resource, instances);
  });
  for (const [type, count] of counts) changes.push({ kind: "typed", type, count });
  return { value, changes, findings };
}
