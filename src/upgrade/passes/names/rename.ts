import { knownSource } from "../../../model/address/provider.js";
import { diagnose, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import type { State } from "../../../model/state.js";
import { distinct } from "../../../util/collections.js";
import { listNames } from "../../../model/names/inventory.js";
import { formatName, providerName } from "../../../model/names/name.js";
import { formatRename } from "../../settings/names.js";
import { Renames } from "../../../model/names/renames.js";
import { findRepairs } from "./valid-names.js";
import { rewriteNames } from "../../../model/names/move.js";

export interface Matched {
  /** The same object as before if nothing had to change. */
  readonly state: State;
  /** The options, as flags, that found nothing in this state. */
  readonly unmatched: readonly string[];
}

export function applyRenames(state: State, renames: Renames): Outcome<Matched> {
  if (renames.all.length === 0) return { value: { state, unmatched: [] }, diagnostics: [] };
  const diagnostics: Diagnostic[] = [];
  const unmatched: string[] = [];

  // Two modules only come to share a scope through a collision, which is found at their own level.
  const present = new Map(
    Array.from(listNames(state), ([text, name]) => [formatName(renames.rescope(name)), text]),
  );
  const providers = distinct(state.resources.map((resource) => resource.provider));
  const sourced = new Set(providers.filter(knownSource).map(providerName).map(formatName));
  const claimed = new Set<string>();
  const applied = new Set<string>();

  for (const rename of renames.all) {
    const from = formatName(rename.from);
    const to = formatName(rename.to);
    const original = present.get(from);
    if (original === undefined) {
      // Where the new name is there already, the same command is running a second time.
      if (!present.has(to)) unmatched.push(formatRename(rename));
    } else if (from !== to && !applied.has(from)) {
      if (sourced.has(original) && rename.from.parts[0] !== rename.to.parts[0]) {
        const remedy = "Change it with `terraform state replace-provider`";
        diagnostics.push(
          diagnose("invalid-option", formatRename(rename), "This provider has a source address", remedy),
        );
      }
      const collides = rename.to.kind !== "provider" && (present.has(to) || claimed.has(to));
      diagnostics.push(diagnose(collides ? "rename-collision" : "renamed", original, to));
      claimed.add(to);
      applied.add(from);
    }
  }
  return {
    value: { state: applied.size > 0 ? rewriteNames(state, renames) : state, unmatched },
    diagnostics,
  };
}

export function fixNames(state: State): Outcome<Matched> {
  return applyRenames(state, new Renames(findRepairs(state)));
}
