import type { Change } from "../model/changes.js";
import type { State } from "../model/state.js";
import type { OptionUse } from "../options/spelling.js";
import { warnOfReplacements, type Evidence } from "./checklist/checklist.js";
import type { IdleOptions } from "./idle-options.js";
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
import { createReleaseFinder, findUnusedFacts, noteAssumptions } from "./passes/sources/releases.js";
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

/** Adds the options of the target 1.x to what the passes on names have found. */
export function findIdleFor1x(
  state: State,
  changes: readonly Change[],
  settings: Settings,
  names: IdleOptions,
): IdleOptions {
  const holds = (wanted: string): boolean =>
    state.resources.some(({ mode, type }) => mode === "managed" && type === wanted);
  const retypes = [...settings.retypes].filter(([from]) => !holds(from));
  const asOption = (pair: [string, string]): OptionUse => ["retypes", ...pair];
  const keepsData =
    settings.dropDataSources &&
    !changes.some(({ kind }) => kind === "data-source-dropped") &&
    state.resources.some(({ mode }) => mode === "data");
  return {
    // Where the new type is there already, the same command is running a second time.
    unmatched: [...names.unmatched, ...retypes.filter(([, to]) => !holds(to)).map(asOption)],
    unused: [
      ...names.unused,
      ...retypes.map(asOption),
      ...findUnusedFacts(state.resources, settings.providers),
      ...(keepsData ? [["dropDataSources"] as const] : []),
    ],
  };
}
