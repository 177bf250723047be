import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { Change } from "../../../model/changes.js";
import { formatInstance, withInstances, type Instance, type Resource } from "../../../model/state.js";
import { mention } from "../../../options/spelling.js";
import type { ProviderRelease } from "../../../providers/release.js";
import type { Rule, StoredObject } from "../../../providers/rule.js";
import { mapChanged } from "../../../util/collections.js";
import { Expansion } from "../typing/expansion.js";
import type { Additions } from "./additions.js";
import { runSteps, surroundingsOf, viewOf, type Repair } from "./steps.js";

/** Runs rules on the objects of one resource after another, and keeps the account of them. */
export class Repairer {
  readonly changes: Change[] = [];
  readonly findings: Finding[] = [];
  private readonly expansion = new Expansion(this.changes, this.findings);

  constructor(
    private readonly additions: Additions,
    private readonly stateFind: StoredObject["stateFind"],
  ) {}

  repair(resource: Resource, rules: readonly Rule[], release: ProviderRelease): Resource {
    const surroundings = surroundingsOf(resource, release, {
      stateHolds: (type, id) => this.additions.holds(type, id),
      stateFind: this.stateFind,
      expand: (instance, types) => this.expansion.typed(resource, instance, types),
    });
    const instances = mapChanged(resource.instances, (instance) => {
      let object = viewOf(instance, surroundings);
      for (const rule of rules) {
        const repair = runSteps(rule, instance, object, surroundings);
        const repaired = repair && this.accept(repair, rule, resource, instance, release);
        if (repaired) object = viewOf((instance = repaired), surroundings);
      }
      return instance;
    });
    this.expansion.finish(resource);
    return withInstances(resource, instances);
  }

  /** The repaired object, if there is one and its repair can stand. */
  private accept(
    repair: Repair,
    { id }: Rule,
    resource: Resource,
    original: Instance,
    { version }: ProviderRelease,
  ): Instance | undefined {
    const { instance, adds, summary = "", todo, needsRelease, warnings } = repair;
    if (!instance && warnings.length === 0) return undefined;
    const address = formatInstance(resource, original);
    const added = adds && {
      type: adds.type,
      address: formatInstance({ ...resource, type: adds.type }, original),
    };
    if (adds && added && !this.additions.add(resource, original, adds)) {
      this.findings.push(finding("rule-address-taken", address, id, added.address, mention("skipRules", id)));
      return undefined;
    }
    if (instance) {
      this.changes.push({
        kind: "rule",
        id,
        type: resource.type,
        address,
        summary,
        ...(added && { added }),
        ...(needsRelease !== undefined && version === undefined && { needsRelease }),
        ...(todo && { todo }),
      });
    }
    for (const warning of warnings) this.findings.push(explainWarning(address, id, warning));
    return instance;
  }
}

export function explainWarning(
  address: string,
  id: string,
  { cause, remedy }: Repair["warnings"][number],
): Finding {
  return finding(
    "rule-cannot-repair",
    address,
    id,
    cause,
    typeof remedy === "string" ? `${remedy}.` : remedy,
  );
}
