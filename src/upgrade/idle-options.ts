import { finding, type Finding } from "../diagnostics/finding.js";
import { AS_FLAG, mention, type OptionUse } from "../options/spelling.js";

/** Options that found nothing to apply to. */
export interface IdleOptions {
  /** Those that must match, and whose work no earlier run has done either. */
  readonly unmatched: readonly OptionUse[];
  /** All that did nothing. */
  readonly unused: readonly OptionUse[];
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
