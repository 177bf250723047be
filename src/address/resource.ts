import { parseGoLiteral, type Integer } from "../util/go-integer.js";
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
}

export function formatLocalResource({ mode, type, name }: LocalResource): string {
  return mode === "data" ? `data.${type}.${name}` : `${type}.${name}`;
}

export function formatResource(resource: ResourceAddress): string {
  return within(resource.module, formatLocalResource(resource));
}

/** `[data.]TYPE.NAME`, where only the name may have a key. */
export function localResource(steps: readonly Step[]): LocalResource | undefined {
  const mode = steps[0]?.name === "data" ? "data" : "managed";
  const [type, name, excess] = mode === "data" ? steps.slice(1) : steps;
  if (!type || !name || excess || steps.some((step) => step !== name && step.key !== undefined))
    return undefined;
  return { mode, type: type.name, name: name.name };
}

/** An entry of `dependencies`: absolute, with no instance key. */
export function parseResource(text: string): ResourceAddress | undefined {
  const steps = parseTraversal(text);
  if (!steps || steps.at(-1)?.key !== undefined) return undefined;
  const { module, rest } = splitModule(steps);
  const local = localResource(rest);
  return local && { module, ...local };
}

/** A key of a legacy module's `resources`: `[data.]TYPE.NAME[.INDEX]`. */
export function parseLegacyKey(key: string): LegacyKey | undefined {
  const parts = key.split(".", 5);
  const mode = parts.length > 2 && parts[0] === "data" ? "data" : "managed";
  const first = mode === "data" ? 1 : 0;
  const type = parts[first];
  const name = parts[first + 1];
  const indexText = parts[first + 2];
  if (type === undefined || name === undefined || parts.length > first + 3) return undefined;
  const index = indexText === undefined ? undefined : parseGoLiteral(indexText);
  return indexText !== undefined && index === undefined ? undefined : { mode, type, name, index };
}
