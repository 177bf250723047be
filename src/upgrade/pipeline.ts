import type { StateSummary } from "./result.js";
import { Collector } from "../diagnostics/collector.js";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import type { Sink } from "../json/output.js";
import { typeAttributes } from "./passes/typing/type-attributes.js";
import { resolveDependencies } from "./passes/dependencies/resolve.js";
import { stampForModern, withoutEach } from "./passes/header.js";
import { findScope } from "./passes/selection.js";
import { resolveSources } from "./passes/sources/resolve.js";
import { createReleaseFinder, findUnusedFacts, noteAssumedVersions } from "./passes/sources/releases.js";
import { applyRenames, fixNames } from "./passes/names/rename.js";
import { checkDependencies } from "./passes/dependencies/loadable.js";
import { checkNames } from "./passes/names/check.js";
import { chooseProviders } from "./passes/sources/choose.js";
import { applyRules } from "./passes/rules/apply.js";
import type { Settings } from "./settings/settings.js";
import type { State } from "../model/state.js";
import { decodeInput, readStored, type Format } from "../statefile/read.js";
import { countObjects } from "../model/counts.js";
import type { StateV3 } from "../statefile/v3/schema.js";
import { ORDER_OF_0_12, ORDER_OF_1_X, writeState } from "../statefile/v4/write.js";
import { loadV4 } from "../statefile/v4/load.js";
import { upgradeV1ToV2 } from "../statefile/v1/to-v2.js";
import { upgradeV2ToV3 } from "../statefile/v2/to-v3.js";
import { upgradeV3ToV4 } from "../statefile/v3/to-v4.js";
import { withField } from "../util/collections.js";
import { MAX_UINT64 } from "../util/go-integer.js";

/** A finished state. Nothing can go wrong with it any more, so it can be written piece by piece. */
export interface Upgraded {
  readonly changed: boolean;
  readonly after: StateSummary;
  readonly lineage: string;
  readonly write: (sink: Sink) => void;
}

/** Options, as flags, that found nothing to apply to. */
export interface IdleOptions {
  /** Renames and provider choices, which must match. */
  readonly unmatched: readonly string[];
  /** Provider sources and versions, which need not. */
  readonly unused: readonly string[];
}

export interface Prepared {
  readonly diagnostics: readonly Diagnostic[];
  /** These two are known once the input has been read as a state. */
  readonly before?: StateSummary;
  readonly idle?: IdleOptions;
  /** There is none after an error. */
  readonly result?: Upgraded;
}

export function explainIdleOptions({ unmatched, unused }: IdleOptions): Diagnostic[] {
  return [
    ...unmatched.map((flag) => diagnose("unmatched-option", "", flag)),
    ...unused.map((flag) => diagnose("unused-option", "", flag)),
  ];
}

/** Runs the passes in order. For one state among many, it is the caller who explains idle options. */
export function prepareUpgrade(
  input: string | Uint8Array,
  settings: Settings,
  isOneOfMany = false,
): Prepared {
  const found = new Collector();
  const { diagnostics } = found;
  const bytes = found.take(decodeInput(input));
  const read = bytes && readState(bytes, found);
  if (!read) return { diagnostics };
  const { format } = read;
  const before = { format, ...countObjects(read.state) };

  const { state: named, unmatched } = settleNames(read.state, settings, found);
  const isModern = settings.target === "1.x";
  const isRewritten = format < 4 || named !== read.state;
  const state = isModern ? toModern(named, settings, found) : toFormat4(named, isRewritten, found);
  found.add(checkNames(state, isModern));

  const idle = { unmatched, unused: findUnusedFacts(named.resources, settings.providers) };
  if (!isOneOfMany) found.add(explainIdleOptions(idle));

  // Backends refuse changed content under an old serial. Terraform's own conversion doesn't count as a change.
  const raisesSerial = read.rescued || named !== read.state || (isModern && (isRewritten || state !== named));
  if (raisesSerial && state.serial === MAX_UINT64) {
    found.add([diagnose("invalid-serial", "$.serial", "the largest there is, so it can't be raised")]);
  }
  if (settings.strict && !found.failed && diagnostics.some(({ severity }) => severity === "warning")) {
    found.add([diagnose("strict-warnings", "")]);
  }
  if (found.failed) return { diagnostics, before, idle };

  const passesThrough = !isRewritten && !raisesSerial;
  const final = {
    ...(isModern ? stampForModern(state) : state),
    serial: state.serial + (raisesSerial ? 1n : 0n),
  };
  const result: Upgraded = {
    changed: !passesThrough || !bytes.equals(typeof input === "string" ? Buffer.from(input) : input),
    after: { format: 4, ...countObjects(state) },
    lineage: state.lineage,
    write(sink) {
      if (passesThrough) sink(bytes);
      else writeState(final, isModern ? ORDER_OF_1_X : ORDER_OF_0_12, sink);
    },
  };
  return { diagnostics, before, idle, result };
}

interface Read {
  readonly format: Format;
  readonly state: State;
  readonly rescued: boolean;
}

function readState(bytes: Buffer, found: Collector): Read | undefined {
  const stored = found.take(readStored(bytes));
  const fromV3 = (state: StateV3): State => found.take(upgradeV3ToV4(state));
  switch (stored?.format) {
    case undefined:
      return undefined;
    case 1: {
      const { state, rescued } = found.take(upgradeV1ToV2(stored.state));
      return { format: 1, state: fromV3(upgradeV2ToV3(state)), rescued };
    }
    case 2:
      return { format: 2, state: fromV3(upgradeV2ToV3(stored.state)), rescued: false };
    case 3:
      return { format: 3, state: fromV3(stored.state), rescued: false };
    case 4:
      return { format: 4, state: found.take(loadV4(stored.state)), rescued: false };
  }
}

function settleNames(
  state: State,
  settings: Settings,
  found: Collector,
): { state: State; unmatched: string[] } {
  const renamed = found.take(applyRenames(state, settings.renames));
  const chosen = found.take(chooseProviders(renamed.state, settings.providerChoices, settings.renames));
  const fixed = settings.fixNames ? found.take(fixNames(chosen.state)) : chosen;
  return { state: fixed.state, unmatched: [...renamed.unmatched, ...chosen.unmatched] };
}

function toFormat4(state: State, isRewritten: boolean, found: Collector): State {
  const resources = found.take(
    checkDependencies(state.resources, isRewritten ? "dependency-dropped" : "dependency-unloadable"),
  );
  return isRewritten ? withField(state, "resources", resources) : state;
}

function toModern(state: State, { providers, rules, dropDataSources }: Settings, found: Collector): State {
  const scope = found.take(findScope(state.resources, dropDataSources));
  const releaseOf = createReleaseFinder(providers);
  let pending = found.take(checkDependencies(scope.pending, "dependency-dropped"));
  pending = found.take(resolveSources(pending, providers));
  pending = found.take(applyRules(pending, { rules, modern: scope.modern, releaseOf }));
  pending = found.take(resolveDependencies({ ...scope, pending }));
  pending = withoutEach(found.take(typeAttributes(pending, providers, releaseOf)));
  if (pending === scope.pending && scope.dropped.length === 0) return state;
  found.add(noteAssumedVersions(pending, releaseOf));
  return { ...state, resources: [...pending, ...scope.modern] };
}
