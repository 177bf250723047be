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
  const path: number[] = [];
  let clock = 0;
  let count = 0;

  for (let root = 0; root < graph.length; root++) {
    if (discovered[root] !== 0) continue;
    path.push(root);
    while (path.length > 0) {
      const node = path[path.length - 1] ?? 0;
      if (discovered[node] === 0) {
        discovered[node] = lowest[node] = ++clock;
        open.push(node);
      }
      const edge = nextEdge[node] ?? 0;
      const target = graph[node]?.[edge];
      if (target === undefined) {
        path.pop();
        if (lowest[node] !== discovered[node]) continue;
        while (component[node] === -1) component[open.pop() ?? node] = count;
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
