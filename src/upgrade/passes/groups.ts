import { knownSource } from "../../model/address/provider.js";
import { formatResource } from "../../model/address/resource.js";
import type { Change, Changed } from "../../model/changes.js";
import { flatInForce, type Resource } from "../../model/state.js";

/** The resources of a state, by what the target 1.x does with them. */
export interface ResourceGroups {
  /** Without a source address, or with flat attributes. The passes work on these. */
  readonly legacy: readonly Resource[];
  /** With a source address and typed attributes. */
  readonly modern: readonly Resource[];
  readonly dropped: readonly Resource[];
}

/** Terraform 1.x can't decode its flat form, as a data source or as the managed resource that it once was. */
const REMOTE_STATE = "terraform_remote_state";

export function groupResources(
  resources: readonly Resource[],
  dropDataSources: boolean,
): Changed<ResourceGroups> {
  const groups = { legacy: [] as Resource[], modern: [] as Resource[], dropped: [] as Resource[] };
  const changes: Change[] = [];
  for (const resource of resources) {
    if (isModern(resource)) groups.modern.push(resource);
    else if (resource.type === REMOTE_STATE || (dropDataSources && resource.mode === "data")) {
      groups.dropped.push(resource);
      const reason = resource.type === REMOTE_STATE ? "remote-state" : "requested";
      changes.push({ kind: "data-source-dropped", address: formatResource(resource), reason });
    } else groups.legacy.push(resource);
  }
  return { value: groups, changes, findings: [] };
}

function isModern({ provider, instances }: Resource): boolean {
  return knownSource(provider) !== undefined && !instances.some(flatInForce);
}
