import type { Changed } from "../../model/changes.js";
import type { Resource, State } from "../../model/state.js";
import { mapChanged } from "../../util/collections.js";
import { isOlder } from "../../util/version.js";

/** The first release that reads source addresses. Terraform 0.12 refuses this stamp, instead of skipping resources. */
const OLDEST_READER = "0.13.0";

export function stampFor1x(state: State): State {
  return isOlder(state.terraformVersion, OLDEST_READER)
    ? { ...state, terraformVersion: OLDEST_READER }
    : state;
}

/** From Terraform 0.13 on, the keys of the instances say what `each` said. */
export function removeEach(resources: readonly Resource[]): Changed<readonly Resource[]> {
  let count = 0;
  const value = mapChanged(resources, (resource) => {
    if (resource.each === undefined) return resource;
    count++;
    return { ...resource, each: undefined };
  });
  return { value, changes: count > 0 ? [{ kind: "each-removed", count }] : [], findings: [] };
}
