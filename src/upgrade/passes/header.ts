import type { Resource, State } from "../../model/state.js";
import { mapChanged, withField } from "../../util/collections.js";
import { isOlder } from "../../util/version.js";

/** The first release that reads source addresses. Terraform 0.12 refuses this stamp, instead of skipping resources. */
const OLDEST_READER = "0.13.0";

export function stampForModern(state: State): State {
  return isOlder(state.terraformVersion, OLDEST_READER)
    ? { ...state, terraformVersion: OLDEST_READER }
    : state;
}

/** From Terraform 0.13 on, the keys of the instances say what `each` said. */
export function withoutEach(resources: readonly Resource[]): readonly Resource[] {
  return mapChanged(resources, (resource) => withField(resource, "each", undefined));
}
