import { knownSource } from "../../../model/address/provider.js";
import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { State } from "../../../model/state.js";
import { distinct } from "../../../util/collections.js";
import { listNames } from "../../../model/names/inventory.js";
import { formatName, providerName } from "../../../model/names/name.js";
import type { Change, Changed } from "../../../model/changes.js";
import { mention, type OptionUse } from "../../../options/spelling.js";
import { renameOption } from "../../settings/names.js";
import { Renames } from "../../../model/names/renames.js";
import { findValidNames } from "./valid-names.js";
import { rewriteNames } from "../../../model/names/move.js";

export interface Matched {
  readonly state: State;
  /** The options that found nothing in this state. */
  readonly unmatched: readonly OptionUse[];
}

export interface Renamed extends Matched {
  /** The renames whose old name is not in this state, whether or not the new one is. */
  readonly idle: readonly OptionUse[];
}

export function applyRenames(state: State, renames: Renames): Changed<Renamed> {
  if (renames.all.length === 0) {
    return { value: { state, unmatched: [], idle: [] }, changes: [], findings: [] };
  }
  const findings: Finding[] = [];
  const changes: Change[] = [];
  const unmatched: OptionUse[] = [];
  const idle: OptionUse[] = [];

  // Two modules only come to share a path through a collision, which is found at their own level.
  const present = new Map(
    Array.from(listNames(state), ([text, name]) => [formatName(renames.inRenamedModules(name)), text]),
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
      idle.push(renameOption(rename));
      // Where the new name is there already, the same command is running a second time.
      if (!present.has(to)) unmatched.push(renameOption(rename));
    } else if (from !== to && !applied.has(from)) {
      if (sourced.has(original) && rename.from.parts[0] !== rename.to.parts[0]) {
        const remedy = "Change it with `terraform state replace-provider`";
        findings.push(
          finding(
            "invalid-option",
            mention(...renameOption(rename)),
            "This provider has a source address",
            remedy,
          ),
        );
      }
      const collides = rename.to.kind !== "provider" && (present.has(to) || claimed.has(to));
      if (collides) findings.push(finding("rename-collision", original, to));
      else changes.push({ kind: "renamed", from: original, to });
      claimed.add(to);
      applied.add(from);
    }
  }
  return {
    value: { state: applied.size > 0 ? rewriteNames(state, renames) : state, unmatched, idle },
    changes,
    findings,
  };
}

export function fixNames(state: State): Changed<Matched> {
  return applyRenames(state, new Renames(findValidNames(state)));
}
