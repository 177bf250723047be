import { moduleAddress, moduleFromNames, moduleNames, type ModuleAddress } from "../address/module.js";
import type { ProviderConfig } from "../address/provider.js";
import { parseReference } from "../address/reference.js";
import { formatResource, parseResource, type ResourceAddress } from "../address/resource.js";
import { formatTraversal } from "../address/traversal.js";
import type { State } from "../state.js";
import { memoize } from "../../util/collections.js";
import { outputName, providerName, resourceName } from "./name.js";
import type { Renames } from "./renames.js";

/** Changes every place in a state that holds a renamed name. */
export function rewriteNames(state: State, renames: Renames): State {
  const renameModule = memoize((module: ModuleAddress) => {
    const path = renames.path(moduleNames(module));
    return moduleAddress(
      module.steps.map((step, depth) => ({ name: path[depth] ?? step.name, key: step.key })),
    );
  });

  const renameProvider = memoize((provider: ProviderConfig): ProviderConfig => {
    const { modules, parts } = renames.apply(providerName(provider));
    const [name = provider.name, alias] = parts;
    // A placeholder source holds the old type, so the new one starts without.
    return {
      module: moduleFromNames(modules),
      name,
      source: name === provider.name ? provider.source : undefined,
      alias,
    };
  });

  function renameResource<T extends ResourceAddress>(resource: T): T {
    const [type = "", name = ""] = renames.apply(resourceName(moduleNames(resource.module), resource)).parts;
    return { ...resource, module: renameModule(resource.module), type, name };
  }

  const renameAbsolute = memoize((text: string) => {
    const address = parseResource(text);
    return address ? formatResource(renameResource(address)) : text;
  });

  const renameRelative = memoize((module: ModuleAddress) =>
    memoize((text: string) => renameReference(text, moduleNames(module), renames)),
  );

  return {
    ...state,
    outputs: new Map(
      Array.from(state.outputs, ([name, output]) => [
        renames.apply(outputName(name)).parts[0] ?? name,
        output,
      ]),
    ),
    emptyModules: state.emptyModules.map(renameModule),
    resources: state.resources.map((resource) => ({
      ...renameResource(resource),
      provider: renameProvider(resource.provider),
      rivalProviders: resource.rivalProviders.map(renameProvider),
      instances: resource.instances.map((instance) => ({
        ...instance,
        dependencies: instance.dependencies.map(renameAbsolute),
        dependsOn: instance.dependsOn.map(renameRelative(resource.module)),
      })),
    })),
  };
}

function renameReference(text: string, modules: readonly string[], renames: Renames): string {
  const reference = parseReference(text);
  if (!reference) return text;
  const { steps, target } = reference;
  if (target.kind === "other") return text;
  const name = target.kind === "resource" ? resourceName(modules, target.resource) : undefined;
  const { parts } = renames.apply(name ?? { kind: "module", modules, parts: [steps[1]?.name ?? ""] });
  // The parts follow the keyword, which a managed resource doesn't have.
  const first = name?.kind === "resource" ? 0 : 1;
  return formatTraversal(
    steps.map((step, position) => ({ name: parts[position - first] ?? step.name, key: step.key })),
  );
}
