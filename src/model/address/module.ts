import { formatKey, parseTraversal, type Step } from "./traversal.js";

export interface ModuleAddress {
  readonly steps: readonly Step[];
  /** `module.a.module.b`, and empty for the root. */
  readonly text: string;
}

/** Far more than any real state has. Each level of a path is a name with all the levels above it. */
export const MAX_MODULE_DEPTH = 200;

const ROOT_MODULE = moduleAddress([]);

export function moduleAddress(steps: readonly Step[]): ModuleAddress {
  // Joined text is one piece in memory. Added up level by level, it would keep every part.
  return { steps, text: steps.map(({ name, key }) => `module.${name}${formatKey(key)}`).join(".") };
}

export function moduleFromNames(names: readonly string[]): ModuleAddress {
  return moduleAddress(names.map((name) => ({ name })));
}

export function moduleNames(module: ModuleAddress): string[] {
  return module.steps.map((step) => step.name);
}

/** The module call that all its instances share. */
export function withoutKeys(module: ModuleAddress): ModuleAddress {
  return moduleFromNames(moduleNames(module));
}

/** Takes the leading `module.NAME` pairs off an address. */
export function splitModule(steps: readonly Step[]): { module: ModuleAddress; rest: readonly Step[] } {
  let length = 0;
  while (
    length + 1 < Math.min(steps.length, MAX_MODULE_DEPTH * 2) &&
    steps[length]?.name === "module" &&
    steps[length]?.key === undefined
  ) {
    length += 2;
  }
  const calls = steps.filter((_, position) => position < length && position % 2 === 1);
  return { module: moduleAddress(calls), rest: steps.slice(length) };
}

export function parseModule(text: string): ModuleAddress | undefined {
  if (text === "") return ROOT_MODULE;
  const steps = parseTraversal(text);
  const split = steps && splitModule(steps);
  return split?.rest.length === 0 ? split.module : undefined;
}

export function within(module: ModuleAddress, address: string): string {
  return module.text === "" ? address : `${module.text}.${address}`;
}
