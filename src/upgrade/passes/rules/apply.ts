import type { Changed } from "../../../model/changes.js";
import type { Resource } from "../../../model/state.js";
import { rulesFor } from "../../../providers/knowledge.js";
import type { ProviderRelease } from "../../../providers/release.js";
import { mapChanged, memoize } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import type { ResourceGroups } from "../groups.js";
import type { ReleaseFinder } from "../sources/releases.js";
import { Additions } from "./additions.js";
import { Repairer } from "./repairer.js";

/** Repairs the objects that their provider has changed since. It decodes none of a type that no rule names. */
export function applyRules(
  { legacy, modern }: ResourceGroups,
  skipped: ReadonlySet<string>,
  releaseOf: ReleaseFinder,
): Changed<readonly Resource[]> {
  const additions = new Additions(legacy, modern);
  const repairer = new Repairer(additions);
  const rulesOf = memoize(({ source, version }: ProviderRelease) =>
    memoize((type: string) =>
      rulesFor(source, type).filter(
        ({ id, since, retype }) => !retype && !skipped.has(id) && hasReached(version, since),
      ),
    ),
  );

  const repaired = mapChanged(legacy, (resource) => {
    const release = resource.mode === "managed" ? releaseOf(resource.provider) : undefined;
    const rules = release && rulesOf(release)(resource.type);
    return rules?.length && release ? repairer.repair(resource, rules, release) : resource;
  });
  return { value: additions.mergeInto(repaired), changes: repairer.changes, findings: repairer.findings };
}
