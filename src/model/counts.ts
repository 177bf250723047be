import type { State } from "./state.js";

export interface Counts {
  readonly objects: number;
  readonly dataObjects: number;
  readonly outputs: number;
}

export function countObjects({ resources, outputs }: State): Counts {
  const counts = { managed: 0, data: 0 };
  for (const { mode, instances } of resources) counts[mode] += instances.length;
  return { objects: counts.managed, dataObjects: counts.data, outputs: outputs.size };
}
