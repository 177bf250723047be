import { finding, type Finding } from "../../../diagnostics/finding.js";
import { formatResource } from "../../../model/address/resource.js";
import { decodeAt } from "../../../model/attributes/decode.js";
import { createExpander, type Loss } from "../../../model/attributes/expand.js";
import { decodeTyped, type Expanded } from "../../../model/attributes/typed.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import type { Change } from "../../../model/changes.js";
import { flatInForce, formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { LIMITS } from "../../../statefile/limits.js";

/** Gives objects typed attributes, and adds what doesn't carry over to the changes and findings of a pass. */
export class Expansion {
  private readonly expand = createExpander();
  /** The names that the current resource has lost. */
  private readonly dropped = new Set<string>();
  private isTooLarge = false;

  constructor(
    private readonly changes: Change[],
    private readonly findings: Finding[],
  ) {}

  typed(resource: Resource, instance: Instance, types: AttributeTypes): Instance {
    const flat = flatInForce(instance);
    if (!flat) return instance;
    const expanded = this.expand(flat, types);
    if (!expanded) {
      if (!this.isTooLarge) this.findings.push(finding("result-too-large", "", LIMITS["sliced-values"]));
      this.isTooLarge = true;
      return instance;
    }
    const { typed, losses } = expanded;
    if (losses.length > 0) this.account(losses, resource, instance, typed);
    return { ...instance, typed, flat: undefined };
  }

  /** To be called after the last object of each resource. */
  finish(resource: Resource): void {
    if (this.dropped.size === 0) return;
    const names = [...this.dropped].sort();
    this.changes.push({ kind: "attributes-dropped", address: formatResource(resource), names });
    this.dropped.clear();
  }

  private account(losses: readonly Loss[], resource: Resource, instance: Instance, typed: Expanded): void {
    const misfits = new Set<string>();
    let kept: ReadonlySet<unknown> | undefined;
    // Nothing is lost with a text that is empty, or that another attribute still holds.
    const isRedundant = (name: string): boolean => {
      const value = decodeAt(typed.flat, name);
      if (typeof value !== "string") return false;
      return value === "" || (kept ??= new Set(decodeTyped(typed).values())).has(value);
    };
    for (const { name, expected } of losses) {
      if (expected === undefined) {
        if (!this.dropped.has(name) && !isRedundant(name)) this.dropped.add(name);
      } else if (!misfits.has(name)) {
        misfits.add(name);
        const address = formatInstance(resource, instance);
        this.findings.push(finding("attribute-misfit", address, name, expected, resource.mode === "data"));
      }
    }
  }
}
