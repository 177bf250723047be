import { isIdentifier, toIdentifier } from "../../../model/address/identifier.js";
import type { State } from "../../../model/state.js";
import { sortedByKey } from "../../../util/order.js";
import { listNames } from "../../../model/names/inventory.js";
import { formatName, type Name } from "../../../model/names/name.js";
import type { Rename } from "../../../model/names/renames.js";

/** A valid, free name for each invalid one. Where `toIdentifier` gives a name that is taken, `_2`, `_3`… follows. */
export function findValidNames(state: State): Rename[] {
  const invalid = listNames(state, (part) => !isIdentifier(part));
  if (invalid.size === 0) return [];
  const taken = new Set(listNames(state).keys());
  const lastSuffix = new Map<string, number>();

  return sortedByKey(invalid).map(([, from]) => {
    const plain: Name = { ...from, parts: from.parts.map(toIdentifier) };
    const plainText = formatName(plain);
    let to = plain;
    while (taken.has(formatName(to))) {
      const suffix = (lastSuffix.get(plainText) ?? 1) + 1;
      lastSuffix.set(plainText, suffix);
      to = { ...plain, parts: plain.parts.with(-1, `${plain.parts.at(-1) ?? ""}_${String(suffix)}`) };
    }
    taken.add(formatName(to));
    return { from, to };
  });
}
