import type { Changed } from "../../model/changes.js";
import type { Resource, State } from "../../model/state.js";
import { mapChanged } from "../../util/collections.js";
import { isOlder } from "../../util/version.js";

/** The first release that reads source addresses. Terraform 0.12 refuses this stamp, instead of skipping resources. */
const OLDEST_READER = "0.13.0";

/** The first release that can't read a legacy provider address, and so can't have written a state before its upgrade. */
const FIRST_WITHOUT_LEGACY = "0.14.0";

/** Whether today's Terraform has yet to write the state. Until it does, the configuration may not have followed. */
export function isUnappliedSinceUpgrade({ terraformVersion }: State): boolean {
  return isOlder(terraformVersion, FIRST_WITHOUT_LEGACY);
}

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
