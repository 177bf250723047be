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

/** An entry of `dependencies`: absolute, with no instance key. */
export function parseResource(text: string): ResourceAddress | undefined {
  const steps = parseTraversal(text);
  if (!steps || steps.at(-1)?.key !== undefined) return undefined;
  const { module, rest } = splitModule(steps);
  const local = localResource(rest);
  return local && { module, ...local };
}

const LEGACY_KEY = /^((?:(data)\.)?([^.]*)\.([^.]*))(?:\.([^.]*))?$/;

/** A key of a legacy module's `resources`: `[data.]TYPE.NAME[.INDEX]`. */
export function parseLegacyKey(key: string): LegacyKey | undefined {
  const match = LEGACY_KEY.exec(key);
  if (!match) return undefined;
  const index = match[5] === undefined ? undefined : parseGoLiteral(match[5]);
  if (match[5] !== undefined && index === undefined) return undefined;
  return {
    mode: match[2] ? "data" : "managed",
    type: match[3] ?? "",
    name: match[4] ?? "",
    index,
    resource: match[1] ?? "",
  };
}
