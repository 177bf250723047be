import { finding, type Finding } from "../../diagnostics/finding.js";
import type { Change } from "../../model/changes.js";
import type { Resource } from "../../model/state.js";
import type { Spelling } from "../../options/spelling.js";
import { groupBy, memoize } from "../../util/collections.js";
import { compareText, distinctTexts } from "../../util/order.js";
import type { ResourceGroups } from "../passes/groups.js";
import type { ReleaseFinder } from "../passes/sources/releases.js";
import { findArgumentEdits, tellsAge } from "./arguments.js";
import {
  editsAfter,
  findGoneTypeEdits,
  findRequiredProviders,
  findUnresolvedDependencies,
} from "./blocks.js";
import { TODO_KINDS, type Edit, type PlacedEdit, type Todo } from "./todo.js";

/** The resources as they were before the rules, whose repairs hide what the old configuration must have held. */
export interface Evidence extends ResourceGroups {
  /** Whether the modern resources, too, are likely to have a configuration from before the upgrade. */
  readonly isUnapplied: boolean;
  /** The modern resources that an older release than the user's provider wrote, and that no rule has to change. */
  readonly older: readonly Resource[];
  readonly releaseOf: ReleaseFinder;
}

/** What the configuration needs. Without evidence, which only the target 1.x has, that is its renames. */
export function makeChecklist(
  changes: readonly Change[],
  evidence: Evidence | undefined,
  spell: Spelling,
): Todo[] {
  const placed = [...changes.flatMap(editsAfter), ...(evidence ? editsFrom(evidence, spell) : [])];
  const keyOf = memoize((edit: Edit) =>
    [edit.kind, edit.type, edit.replacement, edit.text, edit.snippet].join("\0"),
  );
  const groups = groupBy(placed, ({ edit }) => keyOf(edit));
  return Array.from(groups.values(), (same) => ({
    ...same[0].edit,
    addresses: distinctTexts(same.map(({ address }) => address)),
  })).sort(byHarm);
}

/** Neglecting these would replace an object, which is too much to leave to a list that must be asked for. */
export function warnOfReplacements({ legacy, older, releaseOf }: Evidence): Finding[] {
  return findArgumentEdits(
    [...legacy, ...older],
    releaseOf,
    ({ kind, replaces }) => replaces === true && kind !== "empty-to-null",
  ).map(({ address, edit }) => finding("configuration-must-change", address, edit.text));
}

function editsFrom(
  { legacy, modern, older, isUnapplied, releaseOf }: Evidence,
  spell: Spelling,
): PlacedEdit[] {
  const outdated = isUnapplied ? [...legacy, ...modern] : legacy;
  return [
    ...findArgumentEdits(outdated, releaseOf, () => true),
    ...findArgumentEdits(isUnapplied ? [] : older, releaseOf, () => true),
    // An argument that the provider lacks tells its own age.
    ...findArgumentEdits(isUnapplied ? [] : modern, releaseOf, tellsAge),
    ...findGoneTypeEdits(outdated, releaseOf, spell),
    ...findRequiredProviders(outdated),
    ...findUnresolvedDependencies(legacy),
  ];
}

function byHarm(a: Todo, b: Todo): number {
  return (
    Number(b.losesObject) - Number(a.losesObject) ||
    TODO_KINDS.indexOf(a.kind) - TODO_KINDS.indexOf(b.kind) ||
    compareText(a.type ?? "", b.type ?? "") ||
    compareText(a.text, b.text) ||
    compareText(a.addresses[0] ?? "", b.addresses[0] ?? "")
  );
}
