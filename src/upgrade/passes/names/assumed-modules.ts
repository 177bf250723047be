import { finding, type Finding } from "../../../diagnostics/finding.js";
import { formatName, providerName } from "../../../model/names/name.js";
import { providersOf, type Resource } from "../../../model/state.js";
import { mention } from "../../../options/spelling.js";
import { NONE } from "../../../util/collections.js";
import { sortedByKey } from "../../../util/order.js";
import { renameOption } from "../../settings/names.js";

/** A note for each provider that is only taken to be in a module, with the rename that moves it to the root. */
export function noteAssumedModules(resources: readonly Resource[]): Finding[] {
  const names = [...providersOf(resources)]
    .filter(({ isModuleAssumed }) => isModuleAssumed)
    .map(providerName);
  return sortedByKey(new Map(names.map((name) => [formatName(name), name]))).map(([address, from]) =>
    finding(
      "module-provider-assumed",
      address,
      mention(...renameOption({ from, to: { ...from, modules: NONE } })),
    ),
  );
}
