import { formatResource } from "../../../model/address/resource.js";
import { finding } from "../../../diagnostics/finding.js";
import type { Change, Changed } from "../../../model/changes.js";
import type { Instance, Resource } from "../../../model/state.js";
import { distinct, mapChanged, NONE, withField } from "../../../util/collections.js";
import { compareText } from "../../../util/order.js";
import { findComponents, seeThrough } from "./graph.js";
import { hasSameDependencies, ResourceGraph } from "./resource-graph.js";
import type { ResourceGroups } from "../groups.js";

/** Turns `depends_on`, which Terraform 1.x ignores, into `dependencies`, which decide the order of a destroy. */
export function resolveDependencies(groups: ResourceGroups): Changed<readonly Resource[]> {
  const graph = new ResourceGraph(groups);
  const behindDropped = seeThrough(graph.edges, graph.dropped);
  const skipDropped = (targets: readonly number[]): readonly number[] =>
    behindDropped.size === 0 ? targets : targets.flatMap((target) => behindDropped.get(target) ?? target);
  const edges = graph.edges.map((targets, node) => (graph.dropped.has(node) ? NONE : skipDropped(targets)));
  // A destroy doesn't visit data sources, so Terraform stores what lies behind them too.
  const behindData = seeThrough(edges, graph.data);
  const component = findComponents(edges);

  /** The object's new `dependencies`, or nothing if they are right as they are. */
  function resolve(
    resource: Resource,
    node: number,
    instance: Instance,
    cyclic: number[],
  ): readonly string[] | undefined {
    const { dependencies, dependsOn } = instance;
    const direct = graph.targets(resource.module, dependencies, dependsOn);
    const isSound = (target: number): boolean =>
      !graph.dropped.has(target) && component[target] !== component[node];
    if (dependsOn.length === 0 && direct.every(isSound)) return undefined;

    const addresses = dependencies.filter((address) => graph.nodeAt(address) === undefined);
    for (const target of skipDropped(direct)) {
      if (!isSound(target)) cyclic.push(target);
      else {
        addresses.push(graph.address(target));
        const further = resource.mode === "managed" ? behindData.get(target) : undefined;
        if (further) for (const behind of further) addresses.push(graph.address(behind));
      }
    }
    return addresses.length > 1 ? distinct(addresses).sort(compareText) : addresses;
  }

  const changes: Change[] = [];
  let count = 0;
  const value = mapChanged(groups.legacy, (resource, position) => {
    const cyclic: number[] = [];
    let previous: Instance | undefined;
    let dependencies: readonly string[] | undefined;
    const instances = mapChanged(resource.instances, (instance) => {
      if (!previous || !hasSameDependencies(instance, previous)) {
        dependencies = resolve(resource, graph.legacy[position] ?? 0, instance, cyclic);
      }
      previous = instance;
      if (!dependencies) return instance;
      count++;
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
    return withField(resource, "instances", instances);
  });

  if (count > 0) changes.push({ kind: "dependencies-recorded", count });
  const findings = graph.unresolved > 0 ? [finding("dependencies-unresolved", "", graph.unresolved)] : [];
  return { value, changes, findings };
}
