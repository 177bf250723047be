import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { Change } from "../../../model/changes.js";
import { formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { mention } from "../../../options/spelling.js";
import { supportOf, typesAt, type ProviderRelease } from "../../../providers/release.js";
import type { Rule } from "../../../providers/rule.js";
import { mapChanged, withField } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import { Expansion } from "../typing/expansion.js";
import type { Additions } from "./additions.js";
import { runSteps, viewOf, type Repair, type Surroundings } from "./steps.js";

/** Runs rules on the objects of one resource after another, and keeps the account of them. */
export class Repairer {
  readonly changes: Change[] = [];
  readonly findings: Finding[] = [];

  constructor(private readonly additions: Additions) {}

  repair(resource: Resource, rules: readonly Rule[], release: ProviderRelease): Resource {
    const { type, name } = resource;
    const support = supportOf(resource, release);
    const expansion = new Expansion(resource);
    const surroundings: Surroundings = {
      type,
      name,
      frameworkVersion: support.kind === "framework" ? support.schemaVersion : undefined,
      providerHas: (other) => hasReached(release.version, other),
      stateHolds: (otherType, id) => this.additions.holds(otherType, id),
      typesAt: (schemaVersion) => typesAt(release.source, type, schemaVersion),
      expand: (instance, types) => expansion.typed(instance, types),
    };
    const instances = mapChanged(resource.instances, (instance) => {
      let object = viewOf(instance, surroundings);
      for (const rule of rules) {
        const repair = runSteps(rule, instance, object, surroundings);
        const repaired = repair && this.accept(repair, rule, resource, instance);
        if (repaired) object = viewOf((instance = repaired), surroundings);
      }
      return instance;
    });
    this.changes.push(...expansion.changes);
    for (const misfit of expansion.findings) this.findings.push(misfit);
    return withField(resource, "instances", instances);
  }

  /** The repaired object, if there is one and its repair can stand. */
  private accept(repair: Repair, { id }: Rule, resource: Resource, original: Instance): Instance | undefined {
    const { instance, adds, summary = "", todo, warnings } = repair;
    if (!instance && warnings.length === 0) return undefined;
    const address = formatInstance(resource, original);
    if (adds && !this.additions.add(resource, original, adds)) {
      const wanted = formatInstance({ ...resource, type: adds.type }, original);
      this.findings.push(finding("rule-address-taken", address, id, wanted, mention("skipRules", id)));
      return undefined;
    }
    if (instance) this.changes.push({ kind: "rule", id, address, summary, ...(todo && { todo }) });
    for (const { cause, remedy } of warnings) {
      this.findings.push(finding("rule-cannot-repair", address, id, cause, remedy));
    }
    return instance;
  }
}
