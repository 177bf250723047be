import { within, withoutKeys, type ModuleAddress } from "../../../model/address/module.js";
import { isUnresolvable } from "../../../model/address/reference.js";
import { formatLocalResource } from "../../../model/address/resource.js";
import { hasSameDependencies, type Instance, type Resource } from "../../../model/state.js";
import { memoize, NONE } from "../../../util/collections.js";
import type { ResourceGroups } from "../groups.js";

/**
 * The resources of a state as numbered nodes, with every edge that the state holds. A node is an address as
 * `dependencies` has it, with no keys, so the instances of a module share theirs.
 */
export class ResourceGraph {
  readonly edges: (readonly number[])[] = [];
  /** The node of each legacy resource, in their order. */
  readonly legacy: readonly number[];
  readonly dropped: ReadonlySet<number>;
  readonly data = new Set<number>();
  /** How many edges lead to modules and local values, which a state says nothing about. */
  unresolved = 0;
  private readonly addresses: string[] = [];

  private readonly byModulePath = memoize<string, Map<string, number>>(() => new Map());
  private readonly nodesIn = memoize((module: ModuleAddress) => {
    const plain = withoutKeys(module);
    return { module: plain, nodes: this.byModulePath(plain.text) };
  });
  private byAddress: Map<string, number> | undefined = undefined;

  constructor({ legacy, modern, dropped }: ResourceGroups) {
    const nodesOf = (resources: readonly Resource[]): number[] =>
      resources.map((resource) => this.addNode(resource));
    const [modernNodes, droppedNodes] = [nodesOf(modern), nodesOf(dropped)];
    this.legacy = nodesOf(legacy);
    this.dropped = new Set(droppedNodes);
    this.addEdges(legacy, this.legacy, true);
    this.addEdges(dropped, droppedNodes, true);
    // Terraform ignores a `depends_on` that has stayed behind on a modern resource.
    this.addEdges(modern, modernNodes, false);
  }

  address(node: number): string {
    return this.addresses[node] ?? "";
  }

  nodeAt(address: string): number | undefined {
    return (this.byAddress ??= new Map(this.addresses.map((text, node) => [text, node]))).get(address);
  }

  /** The nodes that an object's two lists name. `depends_on` must be in the form that Terraform writes. */
  targets(module: ModuleAddress, dependencies: readonly string[], dependsOn: readonly string[]): number[] {
    const { nodes } = this.nodesIn(module);
    const targets: number[] = [];
    for (const address of dependencies) {
      const target = this.nodeAt(address);
      if (target !== undefined) targets.push(target);
    }
    for (const entry of dependsOn) {
      const target = nodes.get(entry.endsWith("]") ? entry.slice(0, entry.indexOf("[")) : entry);
      if (target !== undefined) targets.push(target);
    }
    return targets;
  }

  private addNode(resource: Resource): number {
    const { module, nodes } = this.nodesIn(resource.module);
    const local = formatLocalResource(resource);
    let node = nodes.get(local);
    if (node === undefined) {
      node = this.addresses.push(within(module, local)) - 1;
      if (resource.mode === "data") this.data.add(node);
      this.edges.push(NONE);
      nodes.set(local, node);
    }
    return node;
  }

  private addEdges(resources: readonly Resource[], nodes: readonly number[], readsDependsOn: boolean): void {
    resources.forEach(({ module, instances }, position) => {
      const node = nodes[position] ?? 0;
      let previous: Instance | undefined;
      for (const instance of instances) {
        if (previous && hasSameDependencies(instance, previous)) continue;
        const dependsOn = readsDependsOn ? instance.dependsOn : NONE;
        const targets = this.targets(module, instance.dependencies, dependsOn);
        const known = this.edges[node] as number[];
        if (known.length === 0) this.edges[node] = targets;
        else for (const target of targets) known.push(target);
        for (const entry of dependsOn) {
          if (isUnresolvable(entry)) this.unresolved++;
        }
        previous = instance;
      }
    });
  }
}
