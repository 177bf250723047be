import { finding } from "../diagnostics/finding.js";
import type { Changed } from "../model/changes.js";
import type { State } from "../model/state.js";
import { NONE } from "../util/collections.js";
import { findAddressExcess } from "./limits.js";
import type { Stored } from "./read.js";
import { upgradeV1ToV2 } from "./v1/to-v2.js";
import { upgradeV2ToV3 } from "./v2/to-v3.js";
import { upgradeV3ToV4 } from "./v3/to-v4.js";
import { loadV4 } from "./v4/load.js";

/** Brings a stored state into the model, through each format after its own. */
export function loadState(stored: Stored): Changed<State> {
  const loaded = convert(stored);
  const limit = findAddressExcess(loaded.value);
  if (limit === undefined) return loaded;
  // The passes go on after an error, so they must not see what is too much for them.
  const value = { ...loaded.value, resources: NONE, emptyModules: NONE };
  return { value, changes: NONE, findings: [finding("input-too-large", "", limit)] };
}

function convert(stored: Stored): Changed<State> {
  switch (stored.format) {
    case 1: {
      const { value, changes } = upgradeV1ToV2(stored.state);
      return {
        ...upgradeV3ToV4(upgradeV2ToV3(value)),
        changes: [{ kind: "converted", fromFormat: 1 }, ...changes],
      };
    }
    case 2:
      return {
        ...upgradeV3ToV4(upgradeV2ToV3(stored.state)),
        changes: [{ kind: "converted", fromFormat: 2 }],
      };
    case 3:
      return { ...upgradeV3ToV4(stored.state), changes: [{ kind: "converted", fromFormat: 3 }] };
    case 4:
      return { ...loadV4(stored.state), changes: NONE };
  }
}
