import { isIdentifier } from "../../../model/address/identifier.js";
import { moduleNames } from "../../../model/address/module.js";
import { loadableReference } from "../../../model/address/reference.js";
import { formatResource, parseResource } from "../../../model/address/resource.js";
import { diagnose, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import type { Resource } from "../../../model/state.js";
import { isSameList, mapChanged, memoize, withField } from "../../../util/collections.js";

/** Drops the dependencies that would make a state unloadable. It runs after renames, which can make one valid. */
export function checkDependencies(
  resources: readonly Resource[],
  code: "dependency-dropped" | "dependency-unloadable",
): Outcome<readonly Resource[]> {
  const diagnostics: Diagnostic[] = [];
  const relative = memoize(loadableReference);
  const absolute = memoize(loadableResource);
  const dropped = new Set<string>();

  function keepLoadable(
    entries: readonly string[],
    load: (entry: string) => string | undefined,
  ): readonly string[] {
    if (entries.length === 0) return entries;
    const kept: string[] = [];
    for (const entry of entries) {
      const loadable = load(entry);
      if (loadable === undefined) dropped.add(entry);
      else kept.push(loadable);
    }
    return isSameList(kept, entries) ? entries : kept;
  }

  const value = mapChanged(resources, (resource) => {
    const instances = mapChanged(resource.instances, (instance) => {
      const checked = withField(instance, "dependsOn", keepLoadable(instance.dependsOn, relative));
      return withField(checked, "dependencies", keepLoadable(instance.dependencies, absolute));
    });
    if (dropped.size > 0) {
      for (const entry of dropped) diagnostics.push(diagnose(code, formatResource(resource), entry));
      dropped.clear();
    }
    return withField(resource, "instances", instances);
  });
  return { value, diagnostics };
}

function loadableResource(text: string): string | undefined {
  const address = parseResource(text);
  return address && [...moduleNames(address.module), address.type, address.name].every(isIdentifier)
    ? text
    : undefined;
}
