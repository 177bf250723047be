import { groupBy, NONE } from "../../../util/collections.js";
import { findComponents, type Graph } from "./graph.js";

/** A walk may take this many steps more than its answer is long, before a shortcut is worth its memory. */
const SLACK = 32;

/**
 * Finds the solid nodes that lie behind transparent ones.
 *
 * Keeping the answer for every node takes quadratic memory on a chain, and keeping none takes quadratic time.
 * So a cycle becomes one node, and a node's edges give way to its answer only where the walk is the longer of the two.
 */
export class SeeThrough {
  /** The edges followed so far. No method is linear on every graph, so there is a limit. */
  steps = 0;
  /** Those of a transparent node. One member of each cycle has the edges of all, and the others lead to it. */
  private readonly edges: (readonly number[])[];
  private readonly isTransparent: Uint8Array;
  private readonly isSolved: Uint8Array;
  private readonly lastWalk: Int32Array;
  private walks = 0;

  constructor(
    graph: Graph,
    transparent: ReadonlySet<number>,
    private readonly mostSteps: number,
  ) {
    const size = transparent.size === 0 ? 0 : graph.length;
    this.edges = size === 0 ? [] : graph.map((targets, node) => (transparent.has(node) ? targets : NONE));
    this.isTransparent = new Uint8Array(size);
    this.isSolved = new Uint8Array(size);
    this.lastWalk = new Int32Array(size);
    for (const node of transparent) this.isTransparent[node] = 1;
    this.addShortcuts(transparent);
  }

  /** Once it is, no answer can be trusted. */
  get isExhausted(): boolean {
    return this.steps > this.mostSteps;
  }

  /** The solid nodes among `targets`, and those that the others reach through transparent nodes only. */
  solids(targets: readonly number[]): readonly number[] {
    if (this.edges.length === 0) return targets;
    if (!targets.some((target) => this.isTransparent[target] === 1)) return targets;
    const before = this.steps;
    const found = this.walk(targets);
    if (this.steps - before > 4 * (targets.length + found.length) + SLACK) {
      for (const target of targets) if (this.isTransparent[target] === 1) this.solve(target);
    }
    return found;
  }

  private addShortcuts(transparent: ReadonlySet<number>): void {
    const { edges } = this;
    const component = findComponents(edges);
    // Lower bounds of the steps that a walk from each node takes, and of the length of its answer.
    const cost = new Int32Array(edges.length);
    const length = new Int32Array(edges.length);
    const innermostFirst = [...transparent].sort((a, b) => (component[a] ?? 0) - (component[b] ?? 0));

    for (const [number, members] of groupBy(innermostFirst, (node) => component[node])) {
      const [head] = members;
      const outward = members.flatMap((node) => edges[node] ?? NONE).filter((to) => component[to] !== number);
      for (const member of members) edges[member] = member === head ? outward : [head];
      let [steps, found] = [0, 0];
      // Both come from the longest way, so that a way round a shortcut soon gets one too.
      for (const target of outward) {
        if ((cost[target] ?? 0) > steps) [steps, found] = [cost[target] ?? 0, length[target] ?? 0];
      }
      steps += outward.length;
      if (steps > 2 * found + SLACK) steps = found = this.solve(head);
      for (const member of members) [cost[member], length[member]] = [steps, found];
    }
  }

  /** Puts a node's answer in the place of its edges, and gives its length. */
  private solve(node: number): number {
    if (this.isSolved[node] === 0) this.edges[node] = this.walk([node]);
    this.isSolved[node] = 1;
    return this.edges[node]?.length ?? 0;
  }

  private walk(starts: readonly number[]): number[] {
    const walk = ++this.walks;
    const found: number[] = [];
    const pending = [starts];
    for (let targets = pending.pop(); targets && !this.isExhausted; targets = pending.pop()) {
      this.steps += targets.length;
      for (const target of targets) {
        if (this.lastWalk[target] === walk) continue;
        this.lastWalk[target] = walk;
        if (this.isTransparent[target] === 1) pending.push(this.edges[target] ?? NONE);
        else found.push(target);
      }
    }
    return found;
  }
}
