import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { JsonObject } from "../../../json/value.js";
import { formatResource } from "../../../model/address/resource.js";
import { decodeAt, expand, type Loss } from "../../../model/attributes/decode.js";
import type { FlatAttributes } from "../../../model/attributes/flat.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import type { Change } from "../../../model/changes.js";
import { flatInForce, formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { NONE } from "../../../util/collections.js";

/** Gives the objects of one resource typed attributes, and keeps account of what doesn't carry over. */
export class Expansion {
  readonly findings: Finding[] = [];
  private dropped: Set<string> | undefined = undefined;

  constructor(private readonly resource: Resource) {}

  typed(instance: Instance, types: AttributeTypes): Instance {
    const flat = flatInForce(instance);
    if (!flat) return instance;
    const losses: Loss[] = [];
    const typed = expand(flat, types, losses);
    if (losses.length > 0) this.account(losses, instance, flat, typed);
    return { ...instance, typed, flat: undefined };
  }

  get changes(): readonly Change[] {
    if (!this.dropped) return NONE;
    return [
      {
        kind: "attributes-dropped",
        address: formatResource(this.resource),
        names: [...this.dropped].sort(),
      },
    ];
  }

  private account(losses: Loss[], instance: Instance, flat: FlatAttributes, typed: JsonObject): void {
    const { resource } = this;
    const misfits = new Set<string>();
    for (const { name, expected } of losses) {
      if (expected === undefined) {
        if (!this.dropped?.has(name) && !isRedundant(flat, name, typed)) {
          (this.dropped ??= new Set()).add(name);
        }
      } else if (!misfits.has(name)) {
        misfits.add(name);
        const address = formatInstance(resource, instance);
        this.findings.push(finding("attribute-misfit", address, name, expected, resource.mode === "data"));
      }
    }
  }
}

/** Nothing is lost with a text that is empty, or that another attribute still holds. */
function isRedundant(flat: FlatAttributes, name: string, typed: JsonObject): boolean {
  const value = decodeAt(flat, name);
  return typeof value === "string" && (value === "" || [...typed.values()].includes(value));
}
