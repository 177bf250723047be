import { moduleNames } from "../../../model/address/module.js";
import { formatResource } from "../../../model/address/resource.js";
import { diagnose, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import type { State } from "../../../model/state.js";
import { mapChanged, NONE, withField } from "../../../util/collections.js";
import { sortedByKey } from "../../../util/order.js";
import type { Matched } from "../names/rename.js";
import { formatName, providerName, resourceName } from "../../../model/names/name.js";
import { formatChoice, type ProviderChoice } from "../../settings/names.js";
import type { Renames } from "../../../model/names/renames.js";

/** Settles on one provider for each resource whose instances named several. Choices may use old or new names. */
export function chooseProviders(
  state: State,
  choices: readonly ProviderChoice[],
  renames: Renames,
): Outcome<Matched> {
  const diagnostics: Diagnostic[] = [];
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
    if (chosen) return { ...resource, provider: chosen, rivalProviders: NONE };

    const flags = sortedByKey(candidates).map(([, provider]) =>
      formatChoice({ resource: name, provider: providerName(provider) }),
    );
    diagnostics.push(diagnose("provider-conflict", formatResource(resource), flags));
    return resource;
  });
  const value = {
    state: withField(state, "resources", resources),
    unmatched: Array.from(unmatched, formatChoice),
  };
  return { value, diagnostics };
}
