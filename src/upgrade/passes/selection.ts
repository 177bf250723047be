import { knownSource } from "../../model/address/provider.js";
import { formatResource } from "../../model/address/resource.js";
import { diagnose, type Outcome } from "../../diagnostics/diagnostic.js";
import { flatInForce, type Resource } from "../../model/state.js";

export interface Scope {
  /** With a source address and typed attributes. No pass touches these. */
  readonly modern: readonly Resource[];
  readonly dropped: readonly Resource[];
  readonly pending: readonly Resource[];
}

/** Terraform 1.x can't decode its flat form, as a data source or as the managed resource that it once was. */
const REMOTE_STATE = "terraform_remote_state";

export function findScope(resources: readonly Resource[], dropDataSources: boolean): Outcome<Scope> {
  const scope = { modern: [] as Resource[], dropped: [] as Resource[], pending: [] as Resource[] };
  for (const resource of resources) {
    if (isModern(resource)) scope.modern.push(resource);
    else if (resource.type === REMOTE_STATE || (dropDataSources && resource.mode === "data")) {
      scope.dropped.push(resource);
    } else scope.pending.push(resource);
  }
  const diagnostics = scope.dropped.map((resource) =>
    diagnose(
      resource.type === REMOTE_STATE ? "remote-state-dropped" : "data-source-dropped",
      formatResource(resource),
    ),
  );
  return { value: scope, diagnostics };
}

function isModern({ provider, instances }: Resource): boolean {
  return knownSource(provider) !== undefined && !instances.some(flatInForce);
}
