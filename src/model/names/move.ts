import {
  moduleAddress,
  moduleFromNames,
  moduleNames,
  within,
  type ModuleAddress,
} from "../address/module.js";
import type { ProviderConfig } from "../address/provider.js";
import { parseReference } from "../address/reference.js";
import { parseDependency, type LocalResource } from "../address/resource.js";
import { formatTraversal, type Step } from "../address/traversal.js";
import type { Instance, State } from "../state.js";
import { mapChanged, memoize, NONE, withField } from "../../util/collections.js";
import { outputName, providerName, resourceName } from "./name.js";
import type { Renames } from "./renames.js";

type Renamer = ReturnType<Renames["within"]>;

/** Changes every place in a state that holds a renamed name. */
export function rewriteNames(state: State, renames: Renames): State {
  const renamerIn = memoize((module: ModuleAddress) => renames.within(moduleNames(module)));
  const renameModule = memoize((module: ModuleAddress) => renamedModule(module, renames));

  const renameProvider = memoize((provider: ProviderConfig): ProviderConfig => {
    const renamed = renamerIn(provider.module)(providerName(provider));
    const { modules, parts } = renames.inRenamedModules(renamed ?? providerName(provider));
    const module = moduleFromNames(modules);
    if (!renamed) return { ...provider, module };
    const [name = provider.name, alias] = parts;
    // A placeholder source holds the old type, so the new one starts without.
    return { module, name, source: name === provider.name ? provider.source : undefined, alias };
  });

  const renameAbsolute = memoize((text: string) => {
    const dependency = parseDependency(text);
    if (!dependency) return text;
    const { module, steps, resource } = dependency;
    const local = resource ? renameSteps(steps, resource, renames.within(moduleNames(module))) : steps;
    return within(renamedModule(module, renames), formatTraversal(local));
  });

  const renameRelative = memoize((module: ModuleAddress) =>
    memoize((text: string) => renameReference(text, renamerIn(module))),
  );

  function renameDependencies(instance: Instance, module: ModuleAddress): Instance {
    const { dependencies, dependsOn, instanceDependencies: ofInstances } = instance;
    let renamed = withField(instance, "dependencies", mapChanged(dependencies, renameAbsolute));
    renamed = withField(renamed, "dependsOn", mapChanged(dependsOn, renameRelative(module)));
    return withField(renamed, "instanceDependencies", ofInstances && mapChanged(ofInstances, renameAbsolute));
  }

  return {
    ...state,
    outputs: new Map(
      Array.from(state.outputs, ([name, output]) => [
        renames.apply(outputName(name)).parts[0] ?? name,
        output,
      ]),
    ),
    emptyModules: state.emptyModules.map(renameModule),
    resources: state.resources.map((resource) => {
      const { module } = resource;
      const [type = resource.type, name = resource.name] =
        renamerIn(module)(resourceName(NONE, resource))?.parts ?? NONE;
      return {
        ...resource,
        module: renameModule(module),
        type,
        name,
        provider: renameProvider(resource.provider),
        rivalProviders: mapChanged(resource.rivalProviders, renameProvider),
        instances: mapChanged(resource.instances, (instance) => renameDependencies(instance, module)),
      };
    }),
  };
}

function renamedModule(module: ModuleAddress, renames: Renames): ModuleAddress {
  return moduleAddress(withNames(module.steps, 0, renames.path(moduleNames(module))));
}

function renameReference(text: string, rename: Renamer): string {
  const reference = parseReference(text);
  if (!reference) return text;
  const { steps, target } = reference;
  if (target.kind === "other") return text;
  if (target.kind === "resource") return formatTraversal(renameSteps(steps, target.resource, rename));
  return formatTraversal(
    withNames(steps, 1, rename({ kind: "module", parts: [steps[1]?.name ?? ""] })?.parts),
  );
}

/** The type and the name follow the keyword, which a managed resource doesn't have. */
function renameSteps(steps: readonly Step[], resource: LocalResource, rename: Renamer): Step[] {
  return withNames(steps, resource.mode === "data" ? 1 : 0, rename(resourceName(NONE, resource))?.parts);
}

/** The steps with other names from `first` on, and the same keys. */
function withNames(steps: readonly Step[], first: number, names: readonly string[] = NONE): Step[] {
  return steps.map((step, position) => ({ name: names[position - first] ?? step.name, key: step.key }));
}
