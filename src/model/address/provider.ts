import { isIdentifier } from "./identifier.js";
import { MAX_MODULE_DEPTH, moduleFromNames, splitModule, within, type ModuleAddress } from "./module.js";
import { isLegacySource, sourceType } from "./source.js";
import { formatKey, formatTraversal, parseTraversal, type InstanceKey } from "./traversal.js";

export interface ProviderConfig {
  readonly module: ModuleAddress;
  readonly name: string;
  /** As it stands between the brackets, in states from Terraform 0.13 on. */
  readonly source: string | undefined;
  readonly alias: string | undefined;
  /** A legacy resource didn't say which module has the provider's block, so its own module stands in. */
  readonly isModuleAssumed?: true;
}

export function formatProvider({ module, name, source, alias }: ProviderConfig): string {
  const provider = source === undefined ? `provider.${name}` : `provider${formatKey(source)}`;
  return within(module, alias === undefined ? provider : `${provider}.${alias}`);
}

/** The source address, unless the provider has yet to be given one. */
export function knownSource({ source }: ProviderConfig): string | undefined {
  return source === undefined || isLegacySource(source) ? undefined : source;
}

const WITH_ANY_NAMES = new RegExp(
  String.raw`^((?:module\.[^.]+\.){0,${String(MAX_MODULE_DEPTH)}})provider\.([^]+)$`,
);

/** An absolute address in either syntax. Invalid names are let through, so that they can be renamed. */
export function parseProvider(text: string): ProviderConfig | undefined {
  const { module, rest } = splitModule(parseTraversal(text) ?? []);
  const [keyword, ...names] = rest;
  if (keyword?.name === "provider" && names.every((step) => step.key === undefined)) {
    const [first, second] = names.map((step) => step.name);
    const source = keyword.key;
    if (typeof source === "string" && names.length <= 1 && /^([^/]+\/){0,2}[^/]+$/.test(source)) {
      return { module, name: sourceType(source), source, alias: first };
    }
    if (source === undefined && first !== undefined && names.length <= 2) {
      return { module, name: first, source, alias: second };
    }
  }
  const [, modules = "", local] = WITH_ANY_NAMES.exec(text) ?? [];
  if (local === undefined) return undefined;
  return splitAtFirstDot(
    moduleFromNames(modules.split(".").filter((_, position) => position % 2 === 1)),
    local,
  );
}

/** The `provider` of an object, whose alias may have a key. The provider's address is given back without it. */
export function splitProviderKey(text: string): { address: string; key: InstanceKey | undefined } {
  const steps = parseTraversal(text) ?? [];
  const last = steps.at(-1);
  if (last?.key === undefined || steps.at(-2)?.name !== "provider" || steps.at(-2)?.key === undefined) {
    return { address: text, key: undefined };
  }
  return { address: formatTraversal(steps.with(-1, { name: last.name })), key: last.key };
}

/** The `provider` of a legacy resource: absolute, or `TYPE[.ALIAS]` in the resource's own module. */
export function parseLegacyProvider(text: string, module: ModuleAddress): ProviderConfig | undefined {
  if (/(^|\.)\s*provider[.[]/.test(text)) {
    const absolute = parseProvider(text);
    return absolute?.source === undefined ? absolute : undefined;
  }
  // Like Terraform, this ignores whatever follows the alias. A key on a key becomes a step, which can be parsed.
  const steps = parseTraversal(text.replace(/\](?=[^.\]]*\[)/g, "].key"));
  const [type, alias] = steps ?? [];
  if (type && type.key === undefined && steps?.every((step) => isIdentifier(step.name))) {
    return { module, name: type.name, source: undefined, alias: alias?.name };
  }
  return splitAtFirstDot(module, text);
}

/** The provider of a resource that names none. */
export function impliedProvider(type: string, module: ModuleAddress): ProviderConfig {
  return { module, name: type.split("_", 1)[0] ?? type, source: undefined, alias: undefined };
}

/** Terraform 0.11 never checked an alias, so it may hold anything, dots included. */
function splitAtFirstDot(module: ModuleAddress, text: string): ProviderConfig {
  const dot = text.indexOf(".");
  return dot < 0
    ? { module, name: text, source: undefined, alias: undefined }
    : { module, name: text.slice(0, dot), source: undefined, alias: text.slice(dot + 1) };
}
