import { finding, type Finding } from "../diagnostics/finding.js";
import type { Change } from "../model/changes.js";
import type { State } from "../model/state.js";
import { AS_FLAG, mention, type OptionUse } from "../options/spelling.js";
import { findUnusedFacts } from "./passes/sources/releases.js";
import type { Settings } from "./settings/settings.js";

/** Options that found nothing to apply to. */
export interface IdleOptions {
  /** Those that must match, and whose work no earlier run has done either. */
  readonly unmatched: readonly OptionUse[];
  /** All that did nothing. */
  readonly unused: readonly OptionUse[];
}

/** Adds the options of the target 1.x to what the passes on names have found. */
export function findIdle(
  state: State,
  changes: readonly Change[],
  settings: Settings,
  names: IdleOptions,
): IdleOptions {
  const holds = (wanted: string): boolean =>
    state.resources.some(({ mode, type }) => mode === "managed" && type === wanted);
  const retypes = [...settings.retypes].filter(([from]) => !holds(from));
  const asOption = (pair: [string, string]): OptionUse => ["retypes", ...pair];
  const keepsData =
    settings.dropDataSources &&
    !changes.some(({ kind }) => kind === "data-source-dropped") &&
    state.resources.some(({ mode }) => mode === "data");
  return {
    // Where the new type is there already, the same command is running a second time.
    unmatched: [...names.unmatched, ...retypes.filter(([, to]) => !holds(to)).map(asOption)],
    unused: [
      ...names.unused,
      ...retypes.map(asOption),
      ...findUnusedFacts(state.resources, settings.providers),
      ...(keepsData ? [["dropDataSources"] as const] : []),
    ],
  };
}

export function findIdleOptions({ unmatched, unused }: IdleOptions): Finding[] {
  const failing = new Set(unmatched.map((use) => AS_FLAG(...use)));
  return [
    ...unmatched.map((use) => finding("unmatched-option", "", mention(...use))),
    ...unused
      .filter((use) => !failing.has(AS_FLAG(...use)))
      .map((use) => finding("unused-option", "", mention(...use))),
  ];
}
