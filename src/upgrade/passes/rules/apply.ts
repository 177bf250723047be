import type { Changed } from "../../../model/changes.js";
import type { Resource } from "../../../model/state.js";
import { mapChanged } from "../../../util/collections.js";
import type { ResourceGroups } from "../groups.js";
import type { ReleaseFinder } from "../sources/releases.js";
import { Additions } from "./additions.js";
import { createFinder } from "./finder.js";
import { Repairer } from "./repairer.js";
import type { RuleFinder } from "./select.js";

/** Repairs the objects that their provider has changed since. It decodes none of a type that no rule names. */
export function applyRules(
  { legacy, modern }: ResourceGroups,
  rulesOf: RuleFinder,
  releaseOf: ReleaseFinder,
): Changed<readonly Resource[]> {
  const additions = new Additions(legacy, modern);
  const repairer = new Repairer(additions, createFinder(legacy, modern));
  const repaired = mapChanged(legacy, (resource) => {
    const release = releaseOf(resource.provider);
    const rules = release && rulesOf(resource, release);
    return release && rules?.length ? repairer.repair(resource, rules, release) : resource;
  });
  return { value: additions.mergeInto(repaired), changes: repairer.changes, findings: repairer.findings };
}
