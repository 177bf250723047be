import { finding, type Finding } from "../../../diagnostics/finding.js";
import { formatResource } from "../../../model/address/resource.js";
import { expand } from "../../../model/attributes/decode.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import type { Change } from "../../../model/changes.js";
import { flatInForce, formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { distinct, NONE } from "../../../util/collections.js";

/** Gives the objects of one resource typed attributes, and keeps account of what doesn't carry over. */
export class Expansion {
  readonly findings: Finding[] = [];
  private readonly dropped: string[] = [];

  constructor(private readonly resource: Resource) {}

  typed(instance: Instance, types: AttributeTypes): Instance {
    const flat = flatInForce(instance);
    if (!flat) return instance;
    const misfits: string[] = [];
    const typed = expand(flat, types, {
      dropped: (name) => this.dropped.push(name),
      misfit: (name, expected) => {
        if (misfits.includes(name)) return;
        misfits.push(name);
        const address = formatInstance(this.resource, instance);
        this.findings.push(
          finding("attribute-misfit", address, name, expected, this.resource.mode === "data"),
        );
      },
    });
    return { ...instance, typed, flat: undefined };
  }

  get changes(): readonly Change[] {
    if (this.dropped.length === 0) return NONE;
    return [
      {
        kind: "attributes-dropped",
        address: formatResource(this.resource),
        names: distinct(this.dropped).sort(),
      },
    ];
  }
}
