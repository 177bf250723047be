import { memoizeLast, setOf } from "../../util/collections.js";
import { moduleNames } from "../address/module.js";
import { providersOf, type State } from "../state.js";
import { ModuleTree } from "./module-tree.js";
import { formatName, outputName, providerName, resourceName, type Name } from "./name.js";

/** The distinct things in a state whose own name has a part that `isWanted` accepts, by their formatted names. */
export function listNames(state: State, isWanted: (part: string) => boolean = () => true): Map<string, Name> {
  const names = new Map<string, Name>();
  const add = (name: Name): void => {
    if (name.parts.some(isWanted)) names.set(formatName(name), name);
  };

  const modules = new Set([...state.emptyModules, ...setOf(state.resources, ({ module }) => module)]);
  const providers = providersOf(state.resources);
  const isTypeWanted = memoizeLast(isWanted);
  for (const resource of state.resources) {
    for (const rival of resource.rivalProviders) providers.add(rival);
    if (isWanted(resource.name) || isTypeWanted(resource.type)) {
      add(resourceName(moduleNames(resource.module), resource));
    }
  }
  for (const provider of providers) {
    modules.add(provider.module);
    // The type in a source address is no name in the configuration, and has rules of its own.
    if (provider.source === undefined || isWanted(provider.alias ?? "_")) add(providerName(provider));
  }
  const tree = new ModuleTree();
  for (const module of modules) {
    const path = moduleNames(module);
    const known = tree.add(path);
    path.forEach((name, depth) => {
      if (depth >= known && isWanted(name)) {
        add({ kind: "module", modules: path.slice(0, depth), parts: [name] });
      }
    });
  }
  for (const name of state.outputs.keys()) add(outputName(name));
  return names;
}
