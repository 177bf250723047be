import type { ResourceAddress } from "../model/address/resource.js";
import type { FlatAttributes } from "../model/attributes/flat.js";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { ObjectSlice } from "../json/slice.js";
import { formatInstance, type Instance } from "../model/state.js";

export function checkFlatAttributes(
  flat: FlatAttributes | null | undefined,
  resource: ResourceAddress,
  instance: Pick<Instance, "key" | "deposed">,
  diagnostics: Diagnostic[],
): void {
  if (!(flat instanceof ObjectSlice)) return;
  for (const key of flat.keysOfNonText()) {
    diagnostics.push(diagnose("invalid-attribute", formatInstance(resource, instance), key));
  }
}
