import type { State } from "../model/state.js";
import { warnOfReplacements, type Evidence } from "./checklist/checklist.js";
import type { Journal } from "./journal.js";
import { dropUnloadable } from "./passes/dependencies/loadable.js";
import { resolveDependencies } from "./passes/dependencies/resolve.js";
import { groupResources } from "./passes/groups.js";
import { isUnappliedSinceUpgrade, removeEach } from "./passes/header.js";
import { noteAssumedModules } from "./passes/names/assumed-modules.js";
import { applyRules } from "./passes/rules/apply.js";
import { findGoneTypes } from "./passes/rules/gone-types.js";
import { applyRetypes } from "./passes/rules/retype.js";
import { createRuleFinder, hasOlderKeys } from "./passes/rules/select.js";
import { createReleaseFinder, noteAssumptions } from "./passes/sources/releases.js";
import { resolveSources } from "./passes/sources/resolve.js";
import { typeAttributes } from "./passes/typing/type-attributes.js";
import type { Settings } from "./settings/settings.js";

/** The passes that only today's Terraform needs, in order. */
export function upgradeFor1x(
  named: State,
  settings: Settings,
  journal: Journal,
): { state: State; evidence: Evidence } {
  const earlierChanges = journal.changes.length;
  const releaseOf = createReleaseFinder(settings.providers);
  const rulesOf = createRuleFinder(settings.skippedRules);
  const state = journal.take(applyRetypes(named, settings, releaseOf));
  const groups = journal.take(groupResources(state, settings, rulesOf, releaseOf));

  let legacy = journal.take(dropUnloadable(groups.legacy));
  legacy = journal.take(resolveSources(legacy, settings.providers));
  const older = groups.modern.filter((resource) => {
    const release = releaseOf(resource.provider);
    return release?.version !== undefined && hasOlderKeys(resource, release);
  });
  const evidence = { ...groups, legacy, older, isUnapplied: isUnappliedSinceUpgrade(state), releaseOf };
  journal.add(findGoneTypes(evidence, releaseOf));
  journal.add(warnOfReplacements(evidence));

  legacy = journal.take(applyRules(evidence, rulesOf, releaseOf));
  legacy = journal.take(resolveDependencies({ ...groups, legacy }));
  legacy = journal.take(typeAttributes(legacy, releaseOf));
  legacy = journal.take(removeEach(legacy));
  if (journal.changes.length > earlierChanges) {
    journal.add(noteAssumptions(legacy, releaseOf));
    journal.add(noteAssumedModules(legacy));
  }
  return { state: { ...state, resources: [...legacy, ...groups.modern] }, evidence };
}
