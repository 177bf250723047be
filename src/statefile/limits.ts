import {
  MAX_CONTAINERS,
  MAX_INPUT_BYTES,
  MAX_NESTING,
  MAX_SLICED_VALUES,
  MAX_STRING_BYTES,
  MAX_VALUES,
  MAX_VALUES_IN_SLICE,
} from "../json/limits.js";
import { moduleNames } from "../model/address/module.js";
import { LONGEST_ADDRESS } from "../model/address/traversal.js";
import { ModuleTree } from "../model/names/module-tree.js";
import type { State } from "../model/state.js";

export const MAX_MODULES = 100_000;
/** A legacy state spells a module's path once, and each address in that module repeats it. */
export const MAX_ADDRESS_TEXT = 64_000_000;
/** Objects with the same `meta` count once. */
export const MAX_META_BYTES = 16 * 1024 * 1024;
/** Edges followed to find what lies behind data sources. */
export const MAX_DEPENDENCY_STEPS = 32_000_000;

const inMiB = (bytes: number): string => `${String(bytes / 2 ** 20)} MiB`;
const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** Each limit as a message names it. */
export const LIMITS = {
  bytes: inMiB(MAX_INPUT_BYTES),
  nesting: `${String(MAX_NESTING)} levels of nesting`,
  string: `${inMiB(MAX_STRING_BYTES)} for one string`,
  values: `${grouped(MAX_VALUES)} JSON values outside attributes`,
  containers: `${grouped(MAX_CONTAINERS)} JSON objects and lists outside attributes`,
  "sliced-values": `${grouped(MAX_SLICED_VALUES)} attribute values`,
  "values-in-slice": `${grouped(MAX_VALUES_IN_SLICE)} attribute values for one object`,
  meta: `${inMiB(MAX_META_BYTES)} of different meta`,
  dependencySteps: `${grouped(MAX_DEPENDENCY_STEPS)} steps to follow dependencies through data sources`,
  modules: `${grouped(MAX_MODULES)} modules`,
  address: `${grouped(LONGEST_ADDRESS)} characters for one address`,
  addresses: `${grouped(MAX_ADDRESS_TEXT)} characters for all addresses`,
};

/** More than the keywords and dots of any address. */
const PUNCTUATION = 16;

/** The limit that a state's modules and addresses are past, if any. */
export function findAddressExcess({ resources, emptyModules }: State): string | undefined {
  const modules = new Set(emptyModules);
  let total = 0;
  for (const { module, type, name, provider } of resources) {
    if (module.text !== "") modules.add(module);
    if (provider.module.text !== "") modules.add(provider.module);
    const own = module.text.length + type.length + name.length;
    const { length: providers } = provider.module.text;
    const local = (provider.source ?? provider.name).length + (provider.alias?.length ?? 0);
    if (Math.max(own, providers + local) + PUNCTUATION > LONGEST_ADDRESS) return LIMITS.address;
    total += own + providers;
  }

  const tree = new ModuleTree();
  let count = 0;
  for (const module of modules) {
    const names = moduleNames(module);
    const known = tree.add(names);
    count += names.length - known;
    if (count > MAX_MODULES) return LIMITS.modules;
    // The modules around it have addresses too, though shorter ones.
    total += (names.length - known) * module.text.length;
  }
  return total > MAX_ADDRESS_TEXT ? LIMITS.addresses : undefined;
}
