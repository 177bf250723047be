import { moduleNames } from "../../../model/address/module.js";
import { formatResource } from "../../../model/address/resource.js";
import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { State } from "../../../model/state.js";
import { mapChanged, NONE } from "../../../util/collections.js";
import { sortedByKey } from "../../../util/order.js";
import type { Matched } from "../names/rename.js";
import { formatName, providerName, resourceName } from "../../../model/names/name.js";
import type { Change, Changed } from "../../../model/changes.js";
import { mention } from "../../../options/spelling.js";
import { choiceOption, type ProviderChoice } from "../../settings/names.js";
import type { Renames } from "../../../model/names/renames.js";

/** Settles on one provider for each resource whose instances named several. Choices may use old or new names. */
export function chooseProviders(
  state: State,
  choices: readonly ProviderChoice[],
  renames: Renames,
): Changed<Matched> {
  const findings: Finding[] = [];
  const changes: Change[] = [];
  const byResource = new Map(choices.map((choice) => [formatName(renames.apply(choice.resource)), choice]));
  const unmatched = new Set(choices);

  const resources = mapChanged(state.resources, (resource) => {
    if (resource.rivalProviders.length === 0 && choices.length === 0) return resource;
    const name = resourceName(moduleNames(resource.module), resource);
    const candidates = new Map(
      [resource.provider, ...resource.rivalProviders].map((provider) => [
        formatName(providerName(provider)),
        provider,
      ]),
    );
    const choice = byResource.get(formatName(name));
    const chosen = choice && candidates.get(formatName(renames.apply(choice.provider)));
    if (chosen) unmatched.delete(choice);
    if (candidates.size === 1) return resource;
    if (chosen) {
      changes.push({
        kind: "provider-chosen",
        address: formatResource(resource),
        provider: formatName(providerName(chosen)),
      });
      return { ...resource, provider: chosen, rivalProviders: NONE };
    }

    const flags = sortedByKey(candidates).map(([, provider]) =>
      mention(...choiceOption({ resource: name, provider: providerName(provider) })),
    );
    findings.push(finding("provider-conflict", formatResource(resource), flags));
    return resource;
  });
  const value = {
    state: { ...state, resources },
    unmatched: Array.from(unmatched, choiceOption),
  };
  return { value, changes, findings };
}
