/** The targets of each node's edges. Nodes are numbered from 0. */
export type Graph = readonly (readonly number[])[];

/**
 * Numbers the strongly connected components, each after all those that it reaches.
 * This is Tarjan's algorithm with its own stack, as a chain of dependencies can be as long as the state.
 */
export function findComponents(graph: Graph): Int32Array {
  const component = new Int32Array(graph.length).fill(-1);
  const discovered = new Int32Array(graph.length);
  const lowest = new Int32Array(graph.length);
  const nextEdge = new Int32Array(graph.length);
  const open: number[] = [];
  let clock = 0;
  let count = 0;

  for (let root = 0; root < graph.length; root++) {
    if (discovered[root] !== 0) continue;
    const path = [root];
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      if (discovered[node] === 0) {
        discovered[node] = lowest[node] = ++clock;
        open.push(node);
      }
      const edge = nextEdge[node] ?? 0;
      const target = graph[node]?.[edge];
      if (target === undefined) {
        path.pop();
        if (lowest[node] !== discovered[node]) continue;
        for (const member of open.splice(open.lastIndexOf(node))) component[member] = count;
        count++;
      } else if (discovered[target] === 0) path.push(target);
      else {
        if (component[target] === -1) lowest[node] = Math.min(lowest[node] ?? 0, lowest[target] ?? 0);
        nextEdge[node] = edge + 1;
      }
    }
  }
  return component;
}

/** An answer that nobody asked for is only kept up to this size, or keeping them all could take quadratic time. */
const LARGEST_SHORTCUT = 32;

/** For each transparent node with an edge from a solid one: the solid nodes behind it, through transparent ones only. */
export function seeThrough(graph: Graph, transparent: ReadonlySet<number>): Map<number, number[]> {
  const behind = new Map<number, number[]>();
  if (transparent.size === 0) return behind;

  const wanted = new Set<number>();
  // A node that several edges lead to is solved too, as a shortcut for the walks that pass it.
  const starts = new Set<number>();
  const reached = new Set<number>();
  graph.forEach((targets, node) => {
    for (const target of targets) {
      if (!transparent.has(target)) continue;
      if (!transparent.has(node)) wanted.add(target);
      if (!transparent.has(node) || reached.has(target)) starts.add(target);
      reached.add(target);
    }
  });

  const component = findComponents(graph.map((targets, node) => (transparent.has(node) ? targets : [])));
  for (const start of [...starts].sort((a, b) => (component[a] ?? 0) - (component[b] ?? 0))) {
    const limit = wanted.has(start) ? Infinity : LARGEST_SHORTCUT;
    const solid = new Set<number>();
    const walked = new Set([start]);
    for (const node of walked) {
      if (solid.size > limit) break;
      for (const target of behind.get(node) ?? graph[node] ?? []) {
        (transparent.has(target) ? walked : solid).add(target);
      }
    }
    if (solid.size <= limit) behind.set(start, [...solid]);
  }
  return behind;
}
