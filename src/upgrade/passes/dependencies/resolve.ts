import { formatResource } from "../../../model/address/resource.js";
import { finding } from "../../../diagnostics/finding.js";
import type { Change, Changed } from "../../../model/changes.js";
import { hasSameDependencies, withInstances, type Instance, type Resource } from "../../../model/state.js";
import { MAX_VALUES } from "../../../json/limits.js";
import { LIMITS, MAX_DEPENDENCY_STEPS } from "../../../statefile/limits.js";
import { distinct, mapChanged, NONE } from "../../../util/collections.js";
import { distinctTexts } from "../../../util/order.js";
import { findComponents } from "./graph.js";
import { ResourceGraph } from "./resource-graph.js";
import { SeeThrough } from "./see-through.js";
import type { ResourceGroups } from "../groups.js";

/** Turns `depends_on`, which Terraform 1.x ignores, into `dependencies`, which decide the order of a destroy. */
export function resolveDependencies(groups: ResourceGroups): Changed<readonly Resource[]> {
  if (!groups.legacy.some(hasDependencies) && !groups.dropped.some(hasDependencies)) {
    return { value: groups.legacy, changes: NONE, findings: NONE };
  }
  const graph = new ResourceGraph(groups);
  const pastDropped = new SeeThrough(graph.edges, graph.dropped, MAX_DEPENDENCY_STEPS);
  const edges = graph.edges.map((targets, node) =>
    graph.dropped.has(node) ? NONE : pastDropped.solids(targets),
  );
  // A destroy doesn't visit data sources, so Terraform stores what lies behind them too.
  const pastData = new SeeThrough(edges, graph.data, MAX_DEPENDENCY_STEPS);
  const component = findComponents(edges);

  /** The object's new `dependencies`, or nothing if they are right as they are. */
  function resolve(
    resource: Resource,
    node: number,
    instance: Instance,
    cyclic: number[],
  ): readonly string[] | undefined {
    const { dependencies, dependsOn } = instance;
    if (dependencies.length + dependsOn.length === 0) return undefined;
    const direct = graph.targets(resource.module, dependencies, dependsOn);
    const isSound = (target: number): boolean =>
      !graph.dropped.has(target) && component[target] !== component[node];
    if (dependsOn.length === 0 && direct.every(isSound)) return undefined;

    const addresses = dependencies.filter((address) => graph.nodeAt(address) === undefined);
    const sound: number[] = [];
    for (const target of pastDropped.solids(direct)) (isSound(target) ? sound : cyclic).push(target);
    for (const target of sound) addresses.push(graph.address(target));
    const further = resource.mode === "managed" ? pastData.solids(sound) : sound;
    if (further !== sound) for (const target of further) addresses.push(graph.address(target));
    return addresses.length > 1 ? distinctTexts(addresses) : addresses;
  }

  const changes: Change[] = [];
  let count = 0;
  let entries = 0;
  const value = mapChanged(groups.legacy, (resource, position) => {
    const cyclic: number[] = [];
    let previous: Instance | undefined;
    let dependencies: readonly string[] | undefined;
    const instances = mapChanged(resource.instances, (instance) => {
      if (entries > MAX_VALUES) return instance;
      if (!previous || !hasSameDependencies(instance, previous)) {
        dependencies = resolve(resource, graph.legacy[position] ?? 0, instance, cyclic);
      }
      previous = instance;
      if (!dependencies) return instance;
      count++;
      entries += dependencies.length;
      return { ...instance, dependencies, dependsOn: NONE };
    });
    for (const target of distinct(cyclic)) {
      changes.push({
        kind: "dependency-dropped",
        address: formatResource(resource),
        dependency: graph.address(target),
        reason: "cycle",
      });
    }
    return withInstances(resource, instances);
  });

  if (entries > MAX_VALUES || pastDropped.isExhausted || pastData.isExhausted) {
    const refusal =
      entries > MAX_VALUES
        ? finding("result-too-large", "", LIMITS.values)
        : finding("input-too-large", "", LIMITS.dependencySteps);
    return { value: groups.legacy, changes: NONE, findings: [refusal] };
  }
  if (count > 0) changes.push({ kind: "dependencies-recorded", count });
  const findings = graph.unresolved > 0 ? [finding("dependencies-unresolved", "", graph.unresolved)] : [];
  return { value, changes, findings };
}

function hasDependencies({ instances }: Resource): boolean {
  return instances.some(({ dependencies, dependsOn }) => dependencies.length + dependsOn.length > 0);
}
