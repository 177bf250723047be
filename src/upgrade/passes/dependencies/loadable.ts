import { isIdentifier } from "../../../model/address/identifier.js";
import { moduleNames, type ModuleAddress } from "../../../model/address/module.js";
import { loadableReference } from "../../../model/address/reference.js";
import { formatResource, parseDependency } from "../../../model/address/resource.js";
import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { Change, Changed } from "../../../model/changes.js";
import { hasSameDependencies, withInstances, type Instance, type Resource } from "../../../model/state.js";
import { isSameList, mapChanged, memoize, NONE } from "../../../util/collections.js";

/** Drops the dependencies that would make a state unloadable. It runs after renames, which can make one valid. */
export function dropUnloadable(resources: readonly Resource[]): Changed<readonly Resource[]> {
  const changes: Change[] = [];
  const absolute = memoize(loadableResource);
  /** Each entry, and whether it is relative to the module of its resource. */
  const dropped = new Map<string, boolean>();
  let misnamed: ReadonlySet<string> | undefined;

  function keepLoadable(
    entries: readonly string[],
    load: (entry: string) => string | undefined,
  ): readonly string[] {
    if (entries.length === 0) return entries;
    const kept: string[] = [];
    for (const entry of entries) {
      const loadable = load(entry);
      if (loadable === undefined) dropped.set(entry, load === loadableReference);
      else kept.push(loadable);
    }
    return isSameList(kept, entries) ? entries : kept;
  }

  const value = mapChanged(resources, (resource) => {
    let previous: Instance | undefined;
    let dependsOn: readonly string[] = NONE;
    let dependencies: readonly string[] = NONE;
    let isLoadable = true;
    const instances = mapChanged(resource.instances, (instance) => {
      if (!previous || !hasSameDependencies(instance, previous)) {
        dependsOn = keepLoadable(instance.dependsOn, loadableReference);
        dependencies = keepLoadable(instance.dependencies, absolute);
        isLoadable = dependsOn === instance.dependsOn && dependencies === instance.dependencies;
      }
      previous = instance;
      return isLoadable ? instance : { ...instance, dependsOn, dependencies };
    });
    if (dropped.size > 0) {
      const address = formatResource(resource);
      for (const [dependency, isRelative] of dropped) {
        misnamed ??= findMisnamed(resources);
        const isMisnamed =
          misnamed.size > 0 && misnamed.has(targetOf(dependency, isRelative ? resource.module : undefined));
        changes.push({
          kind: "dependency-dropped",
          address,
          dependency,
          reason: isMisnamed ? "invalid-name" : "invalid",
        });
      }
      dropped.clear();
    }
    return withInstances(resource, instances);
  });
  return { value, changes, findings: [] };
}

/** For a state that passes through, and so keeps them. */
export function reportUnloadable(resources: readonly Resource[]): Finding[] {
  return dropUnloadable(resources).changes.flatMap((change) =>
    change.kind === "dependency-dropped"
      ? finding("dependency-unloadable", change.address, change.dependency)
      : [],
  );
}

/** The addresses of the resources that need a new name. */
function findMisnamed(resources: readonly Resource[]): Set<string> {
  const isValid = memoize((module: ModuleAddress) => moduleNames(module).every(isIdentifier));
  const misnamed = resources.filter(
    ({ module, type, name }) => !isValid(module) || !isIdentifier(type) || !isIdentifier(name),
  );
  return new Set(misnamed.map(formatResource));
}

/** The address of the resource that an entry names, or the empty string. */
function targetOf(entry: string, relativeTo: ModuleAddress | undefined): string {
  const dependency = parseDependency(entry);
  if (!dependency?.resource || (relativeTo && dependency.module.steps.length > 0)) return "";
  return formatResource({ ...dependency.resource, module: relativeTo ?? dependency.module });
}

/** An entry of `dependencies` has no instance key. */
function loadableResource(text: string): string | undefined {
  const dependency = parseDependency(text);
  if (!dependency || dependency.steps.some((step) => step.key !== undefined)) return undefined;
  return [...dependency.module.steps, ...dependency.steps].every((step) => isIdentifier(step.name))
    ? text
    : undefined;
}
