import { knownSource } from "../../model/address/provider.js";
import { formatResource } from "../../model/address/resource.js";
import type { Change, Changed } from "../../model/changes.js";
import { flatInForce, type Resource, type State } from "../../model/state.js";
import { isArchived } from "../../providers/sources.js";
import { memoize } from "../../util/collections.js";
import type { Settings } from "../settings/settings.js";
import { isUnappliedSinceUpgrade } from "./header.js";
import { needsRules, type RuleFinder } from "./rules/select.js";
import type { ReleaseFinder } from "./sources/releases.js";
import { findSources } from "./sources/resolve.js";

/** The resources of a state, by what the target 1.x does with them. */
export interface ResourceGroups {
  /** Without a source address, with flat attributes, or from before the user's provider. The passes work on these. */
  readonly legacy: readonly Resource[];
  /** All the others that stay. */
  readonly modern: readonly Resource[];
  readonly dropped: readonly Resource[];
}

type DropReason = Extract<Change, { kind: "data-source-dropped" }>["reason"];

/** Terraform 1.x can't decode its flat form, as a data source or as the managed resource that it once was. */
const REMOTE_STATE = "terraform_remote_state";

export function groupResources(
  state: State,
  settings: Settings,
  rulesOf: RuleFinder,
  releaseOf: ReleaseFinder,
): Changed<ResourceGroups> {
  const isInTheWay = memoize((name: string) => {
    const { origin, sources } = findSources(name, settings.providers);
    const isUnavailable = origin !== "option" && sources.every(isArchived);
    return (
      isUnavailable &&
      !state.resources.some(({ mode, provider }) => mode === "managed" && provider.name === name)
    );
  });
  const dropsAllData = settings.dropDataSources && isUnappliedSinceUpgrade(state);

  function reasonToDrop(resource: Resource, isLegacy: boolean): DropReason | undefined {
    if (isLegacy && resource.type === REMOTE_STATE) return "remote-state";
    if (resource.mode === "managed") return undefined;
    if (dropsAllData || (settings.dropDataSources && isLegacy)) return "requested";
    const source = knownSource(resource.provider);
    if (source !== undefined && !isArchived(source)) return undefined;
    if (!isLegacy) return settings.dropDataSources ? "requested" : undefined;
    return isInTheWay(resource.provider.name) ? "provider-unavailable" : undefined;
  }

  function predatesProvider(resource: Resource): boolean {
    const release = releaseOf(resource.provider);
    return release?.version !== undefined && needsRules(resource, release, rulesOf(resource, release));
  }

  const groups = { legacy: [] as Resource[], modern: [] as Resource[], dropped: [] as Resource[] };
  const changes: Change[] = [];
  for (const resource of state.resources) {
    const isLegacy = knownSource(resource.provider) === undefined || resource.instances.some(flatInForce);
    const reason = reasonToDrop(resource, isLegacy);
    if (reason) changes.push({ kind: "data-source-dropped", address: formatResource(resource), reason });
    groups[reason ? "dropped" : isLegacy || predatesProvider(resource) ? "legacy" : "modern"].push(resource);
  }
  return { value: groups, changes, findings: [] };
}
