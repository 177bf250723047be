import { parseGoLiteral, type Integer } from "../../util/go-integer.js";
import { splitModule, within, type ModuleAddress } from "./module.js";
import { parseTraversal, type Step } from "./traversal.js";

export type Mode = "managed" | "data";

export interface LocalResource {
  readonly mode: Mode;
  readonly type: string;
  readonly name: string;
}

export interface ResourceAddress extends LocalResource {
  readonly module: ModuleAddress;
}

export interface LegacyKey extends LocalResource {
  readonly index: Integer | undefined;
  /** The key without its index. */
  readonly resource: string;
}

export function formatLocalResource({ mode, type, name }: LocalResource): string {
  return mode === "data" ? `data.${type}.${name}` : `${type}.${name}`;
}

export function formatResource(resource: ResourceAddress): string {
  return within(resource.module, formatLocalResource(resource));
}

/** `[data.]TYPE.NAME`, where only the name may have a key. */
export function localResource(steps: readonly Step[]): LocalResource | undefined {
  const first = steps[0]?.name === "data" ? 1 : 0;
  const type = steps[first];
  const name = steps[first + 1];
  if (!type || !name || steps.length > first + 2 || type.key !== undefined || steps[0]?.key !== undefined) {
    return undefined;
  }
  return { mode: first === 1 ? "data" : "managed", type: type.name, name: name.name };
}

/** An absolute address that an object depends on. */
export interface Dependency {
  readonly module: ModuleAddress;
  /** The steps after the module. */
  readonly steps: readonly Step[];
  /** Nothing for a kind of resource that no state holds. */
  readonly resource: LocalResource | undefined;
}

/** Objects can depend on these, though they are never stored themselves. */
const NEVER_STORED = new Set(["ephemeral", "list"]);

export function parseDependency(text: string): Dependency | undefined {
  const { module, rest: steps } = splitModule(parseTraversal(text) ?? []);
  const resource = localResource(steps);
  const isNeverStored = steps.length === 3 && NEVER_STORED.has(steps[0]?.name ?? "");
  return resource || isNeverStored ? { module, steps, resource } : undefined;
}

/** A key of a legacy module's `resources`: `[data.]TYPE.NAME[.INDEX]`. */
export function parseLegacyKey(key: string): LegacyKey | undefined {
  const isData = key.startsWith("data.") && key.includes(".", "data.".length);
  const start = isData ? "data.".length : 0;
  const dot = key.indexOf(".", start);
  if (dot < 0) return undefined;
  const end = key.indexOf(".", dot + 1);
  const index = end < 0 ? undefined : parseGoLiteral(key.slice(end + 1));
  if (end >= 0 && index === undefined) return undefined;
  const resource = end < 0 ? key : key.slice(0, end);
  return {
    mode: isData ? "data" : "managed",
    type: key.slice(start, dot),
    name: resource.slice(dot + 1),
    index,
    resource,
  };
}
