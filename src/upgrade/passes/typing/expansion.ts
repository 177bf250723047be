import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { JsonObject } from "../../../json/value.js";
import { formatResource } from "../../../model/address/resource.js";
import { decodeAt, expand } from "../../../model/attributes/decode.js";
import type { FlatAttributes } from "../../../model/attributes/flat.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import type { Change } from "../../../model/changes.js";
import { flatInForce, formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { NONE } from "../../../util/collections.js";

/** Gives the objects of one resource typed attributes, and keeps account of what doesn't carry over. */
export class Expansion {
  readonly findings: Finding[] = [];
  private readonly dropped = new Set<string>();

  constructor(private readonly resource: Resource) {}

  typed(instance: Instance, types: AttributeTypes): Instance {
    const flat = flatInForce(instance);
    if (!flat) return instance;
    const misfits: string[] = [];
    const dropped: string[] = [];
    const typed = expand(flat, types, {
      dropped: (name) => dropped.push(name),
      misfit: (name, expected) => {
        if (misfits.includes(name)) return;
        misfits.push(name);
        const address = formatInstance(this.resource, instance);
        this.findings.push(
          finding("attribute-misfit", address, name, expected, this.resource.mode === "data"),
        );
      },
    });
    for (const name of dropped) if (!isRedundant(flat, name, typed)) this.dropped.add(name);
    return { ...instance, typed, flat: undefined };
  }

  get changes(): readonly Change[] {
    if (this.dropped.size === 0) return NONE;
    return [
      {
        kind: "attributes-dropped",
        address: formatResource(this.resource),
        names: [...this.dropped].sort(),
      },
    ];
  }
}

/** Nothing is lost with a text that is empty, or that another attribute still holds. */
function isRedundant(flat: FlatAttributes, name: string, typed: JsonObject): boolean {
  const value = decodeAt(flat, name);
  return typeof value === "string" && (value === "" || [...typed.values()].includes(value));
}
