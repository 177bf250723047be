import { moduleFromNames, moduleNames, within, type ModuleAddress } from "../address/module.js";
import { parseReference } from "../address/reference.js";
import { formatLocalResource, formatResource } from "../address/resource.js";
import { diagnose, type Diagnostic, type Outcome } from "../diagnostics/diagnostic.js";
import type { Instance, Resource } from "../state/model.js";
import { mapChanged, memoize, NONE, withField } from "../util/collections.js";
import { compareText } from "../util/order.js";
import { findComponents, seeThrough, type Graph } from "./graph.js";
import type { Scope } from "./scope.js";

/** Turns `depends_on`, which Terraform 1.x ignores, into `dependencies`, which decide the order of a destroy. */
export function resolveDependencies(scope: Scope): Outcome<readonly Resource[]> {
  const nodes = new Nodes(scope);
  const stored = nodes.graph();
  const behindDropped = seeThrough(stored, (node) => nodes.isDropped(node));
  const withoutDropped = (targets: readonly number[]): readonly number[] =>
    behindDropped.size === 0 ? targets : targets.flatMap((target) => behindDropped.get(target) ?? target);
  const graph = stored.map((targets, node) => (nodes.isDropped(node) ? NONE : withoutDropped(targets)));
  // A destroy doesn't visit data sources, so Terraform stores what lies behind them too.
  const behindData = seeThrough(graph, (node) => nodes.isData(node));
  const component = findComponents(graph);

  const diagnostics: Diagnostic[] = [];
  const value = mapChanged(scope.pending, (resource) => {
    const node = nodes.of(resource);
    const cyclic = new Set<number>();
    const instances = mapChanged(resource.instances, (instance): Instance => {
      if (instance.dependsOn.length + instance.dependencies.length === 0) return instance;
      const direct = nodes.targets(resource.module, instance);
      const isSettled = (target: number): boolean =>
        !nodes.isDropped(target) && component[target] !== component[node];
      if (instance.dependsOn.length === 0 && direct.every(isSettled)) return instance;

      const addresses = new Set(instance.dependencies.filter((address) => !nodes.has(address)));
      for (const target of withoutDropped(direct)) {
        if (!isSettled(target)) cyclic.add(target);
        else {
          addresses.add(nodes.address(target));
          if (resource.mode === "data") continue;
          for (const further of behindData.get(target) ?? NONE) addresses.add(nodes.address(further));
        }
      }
      return { ...instance, dependencies: [...addresses].sort(compareText), dependsOn: NONE };
    });
    for (const target of cyclic)
      diagnostics.push(diagnose("dependency-cycle", formatResource(resource), nodes.address(target)));
    return withField(resource, "instances", instances);
  });

  if (nodes.unresolved > 0) diagnostics.push(diagnose("dependencies-unresolved", "", nodes.unresolved));
  return { value, diagnostics };
}

/** The resources of a state, numbered by the address that `dependencies` knows them by: one without any keys. */
class Nodes {
  /** How many edges lead to modules and local values, which a state says nothing about. */
  unresolved = 0;
  private readonly addresses: string[] = [];
  private readonly resources: Resource[] = [];
  private readonly byAddress = new Map<string, number>();
  private readonly byResource = new Map<Resource, number>();
  private readonly dropped: Set<number>;
  private readonly withoutKeys = memoize((module: ModuleAddress) => moduleFromNames(moduleNames(module)));
  private readonly localTarget = memoize((entry: string) => {
    const target = parseReference(entry)?.target;
    if (target?.kind === "resource") return formatLocalResource(target.resource);
    return target?.kind === "module" || target?.kind === "local";
  });
  private readonly relativeTo = memoize((module: ModuleAddress) =>
    memoize((entry: string) => {
      const local = this.localTarget(entry);
      return typeof local === "string"
        ? (this.byAddress.get(within(this.withoutKeys(module), local)) ?? false)
        : local;
    }),
  );

  constructor(private readonly scope: Scope) {
    for (const resource of [...scope.pending, ...scope.modern, ...scope.dropped]) {
      const address = within(this.withoutKeys(resource.module), formatLocalResource(resource));
      let node = this.byAddress.get(address);
      if (node === undefined) {
        node = this.addresses.push(address) - 1;
        this.resources.push(resource);
        this.byAddress.set(address, node);
      }
      this.byResource.set(resource, node);
    }
    this.dropped = new Set(scope.dropped.map((resource) => this.of(resource)));
  }

  of(resource: Resource): number {
    return this.byResource.get(resource) ?? -1;
  }

  has(address: string): boolean {
    return this.byAddress.has(address);
  }

  address(node: number): string {
    return this.addresses[node] ?? "";
  }

  isDropped(node: number): boolean {
    return this.dropped.has(node);
  }

  isData(node: number): boolean {
    return this.resources[node]?.mode === "data";
  }

  targets(module: ModuleAddress, { dependencies, dependsOn }: Instance): number[] {
    const resolve = this.relativeTo(module);
    const targets: number[] = [];
    for (const address of dependencies) {
      const target = this.byAddress.get(address);
      if (target !== undefined) targets.push(target);
    }
    for (const entry of dependsOn) {
      const target = resolve(entry);
      if (typeof target === "number") targets.push(target);
    }
    return targets;
  }

  /** Every edge that the state holds. It counts the unresolved ones on the way. */
  graph(): Graph {
    const modern = new Set(this.scope.modern);
    const graph = this.addresses.map((): number[] => []);
    for (const [resource, node] of this.byResource) {
      const resolve = this.relativeTo(resource.module);
      const unresolved = new Set<string>();
      for (const instance of resource.instances) {
        // Terraform ignores a `depends_on` that stays behind on a modern resource.
        const read = modern.has(resource) ? { ...instance, dependsOn: NONE } : instance;
        for (const target of this.targets(resource.module, read)) graph[node]?.push(target);
        for (const entry of read.dependsOn) if (resolve(entry) === true) unresolved.add(entry);
      }
      this.unresolved += unresolved.size;
    }
    return graph.map((targets) => (targets.length > 1 ? [...new Set(targets)] : targets));
  }
}
