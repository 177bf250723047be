import { finding, type Finding } from "../../../diagnostics/finding.js";
import { moduleFromNames, moduleNames } from "../../../model/address/module.js";
import type { ProviderConfig } from "../../../model/address/provider.js";
import { formatResource } from "../../../model/address/resource.js";
import { sourceType } from "../../../model/address/source.js";
import type { Change, Changed } from "../../../model/changes.js";
import { rewriteNames } from "../../../model/names/move.js";
import { resourceName } from "../../../model/names/name.js";
import { Renames, type Rename } from "../../../model/names/renames.js";
import type { State } from "../../../model/state.js";
import { rulesFor } from "../../../providers/knowledge.js";
import type { Rule } from "../../../providers/rule.js";
import { memoize } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import { mention } from "../../../options/spelling.js";
import type { Settings } from "../../settings/settings.js";
import type { ReleaseFinder } from "../sources/releases.js";
import { Additions } from "./additions.js";
import { createFinder } from "./finder.js";
import { explainWarning, Repairer } from "./repairer.js";
import { rehearse, type Repair } from "./steps.js";

/** Moves each resource of the given types to its new type, with all that refers to it. */
export function applyRetypes(
  state: State,
  { retypes, skippedRules }: Settings,
  releaseOf: ReleaseFinder,
): Changed<State> {
  if (retypes.size === 0) return { value: state, changes: [], findings: [] };
  const changes: Change[] = [];
  const findings: Finding[] = [];
  const moves: Rename[] = [];
  const additions = new Additions(state.resources, []);
  const stateFind = createFinder(state.resources);
  const repairer = new Repairer(additions, stateFind);
  const taken = new Set(state.resources.map(formatResource));
  // The default configuration in the root module is the one that always exists.
  const providerNamed = memoize((name: string): ProviderConfig => ({
    module: moduleFromNames([]),
    name,
    source: undefined,
    alias: undefined,
  }));

  const resources = state.resources.map((resource) => {
    const type = resource.mode === "managed" ? retypes.get(resource.type) : undefined;
    if (type === undefined) return resource;
    const [from, to] = [formatResource(resource), formatResource({ ...resource, type })];
    const release = releaseOf(resource.provider);
    const rules = release
      ? rulesFor(release.source, resource.type).filter(
          ({ id, retype }) => retype?.type === type && !skippedRules.has(id),
        )
      : [];
    const rule =
      release &&
      rules.find((one) =>
        rehearse(resource, release, stateFind)(one).every((repair) => repair && !repair.givesUp),
      );
    if (release && rules[0] && !rule) {
      findings.push(explainRefusal(from, to, rules[0], rehearse(resource, release, stateFind)(rules[0])));
      return resource;
    }
    if (from === to) {
      const provider = rule?.retype?.provider;
      if (!rule || provider === undefined || sourceType(release.source) === provider) return resource;
      const { id, summary, todo } = rule;
      changes.push({ kind: "rule", id, type, address: from, summary, ...(todo && { todo }) });
      return { ...resource, provider: providerNamed(provider) };
    }
    if (taken.has(to)) {
      findings.push(finding("rename-collision", from, to));
      return resource;
    }
    taken.add(to);
    const modules = moduleNames(resource.module);
    moves.push({ from: resourceName(modules, resource), to: resourceName(modules, { ...resource, type }) });
    changes.push({ kind: "retyped", from, to, rule: rule?.id ?? null });
    if (!rule) return resource;

    const provider = rule.retype?.provider;
    if (provider === undefined && !hasReached(release.version, rule.since)) {
      const cause = `The rule for this move needs release ${rule.since} of the provider, or a later one`;
      findings.push(
        finding("invalid-option", mention("retypes", resource.type, type), cause, "Use a newer provider"),
      );
    }
    const repaired = repairer.repair(resource, [rule], release);
    return provider === undefined ? repaired : { ...repaired, provider: providerNamed(provider) };
  });

  const repaired = { ...state, resources: additions.mergeInto(resources) };
  return {
    value:
      moves.length > 0 ? rewriteNames(repaired, new Renames(moves)) : changes.length > 0 ? repaired : state,
    changes: [...changes, ...repairer.changes],
    findings: [...findings, ...repairer.findings],
  };
}

function explainRefusal(
  from: string,
  to: string,
  rule: Rule,
  repairs: readonly (Repair | undefined)[],
): Finding {
  const reason = repairs.find((repair) => repair?.givesUp)?.warnings.at(-1);
  const cause = `it stays where it is, and isn't moved to ${to}: ${reason?.cause ?? "the rule doesn't know an object of this shape or schema version"}`;
  return explainWarning(from, rule.id, {
    cause,
    remedy: reason?.remedy ?? "Import it under the new type instead",
  });
}
