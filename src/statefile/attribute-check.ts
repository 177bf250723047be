import type { ResourceAddress } from "../model/address/resource.js";
import type { FlatAttributes } from "../model/attributes/flat.js";
import { finding, type Finding } from "../diagnostics/finding.js";
import { ObjectSlice } from "../json/slice.js";
import { formatInstance, type Instance } from "../model/state.js";

export function checkFlatAttributes(
  flat: FlatAttributes | null | undefined,
  resource: ResourceAddress,
  instance: Pick<Instance, "key" | "deposed">,
  findings: Finding[],
): void {
  const count = flat instanceof ObjectSlice ? flat.countNonText() : 0;
  if (count > 0) findings.push(finding("invalid-attribute", formatInstance(resource, instance), count));
}
