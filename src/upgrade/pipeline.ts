import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { finding, hasErrors } from "../diagnostics/finding.js";
import type { Sink } from "../json/output.js";
import type { Change } from "../model/changes.js";
import { countObjects } from "../model/counts.js";
import { deriveLineage } from "../model/lineage.js";
import type { State } from "../model/state.js";
import { loadState } from "../statefile/load.js";
import { decodeInput, readStored, type Format } from "../statefile/read.js";
import { checkReadable } from "../statefile/v4/readable.js";
import { ORDER_OF_0_12, ORDER_OF_1_X, writeState } from "../statefile/v4/write.js";
import { MAX_UINT64 } from "../util/go-integer.js";
import { changesContent, raisesSerial } from "./changes.js";
import { makeChecklist } from "./checklist/checklist.js";
import type { Todo } from "./checklist/todo.js";
import { findIdleOptions, type IdleOptions } from "./idle-options.js";
import { Journal } from "./journal.js";
import { dropUnloadable, reportUnloadable } from "./passes/dependencies/loadable.js";
import { stampFor1x } from "./passes/header.js";
import { checkNames } from "./passes/names/check.js";
import { applyRenames, fixNames } from "./passes/names/rename.js";
import { chooseProviders } from "./passes/sources/choose.js";
import type { StateSummary } from "./result.js";
import type { Settings } from "./settings/settings.js";
import { findIdleFor1x, upgradeFor1x } from "./target-1x.js";
import { judge } from "./verdict.js";

/** A finished state. Nothing can go wrong with it any more, so it can be written piece by piece. */
export interface Upgraded {
  readonly changed: boolean;
  readonly changes: readonly Change[];
  readonly after: StateSummary;
  /** The input's lineage or, if it has none, the one that follows from its content. It is the same at both targets. */
  readonly identity: () => string;
  /** What the configuration needs. It is only worked out on request. */
  readonly checklist: () => readonly Todo[];
  readonly write: (sink: Sink) => void;
}

export interface Prepared {
  readonly diagnostics: readonly Diagnostic[];
  /** These two are known once the input has been read as a state. */
  readonly before?: StateSummary;
  readonly idle?: IdleOptions;
  /** There is none after an error. */
  readonly result?: Upgraded;
}

const ANY_LINEAGE = "00000000-0000-8000-8000-000000000000";

/** Runs the passes in order. For one state among many, it is the caller who reports idle options. */
export function prepareUpgrade(
  input: string | Uint8Array,
  settings: Settings,
  isOneOfMany = false,
): Prepared {
  const journal = new Journal();
  const { changes } = journal;
  const read = readState(input, journal);
  if (!read) return { diagnostics: judge(journal, settings) };
  const { bytes, format, loaded } = read;
  const before = { format, ...countObjects(loaded) };

  const { state: named, ...idleNames } = settleNames(loaded, settings, journal);
  const isFor1x = settings.target === "1.x";
  const { state, evidence } = isFor1x
    ? upgradeFor1x(named, settings, journal)
    : { state: upgradeFor012(named, journal), evidence: undefined };
  const needsLineage = isFor1x && state.lineage === "";
  if (needsLineage) journal.record({ kind: "lineage-added" });
  journal.add(checkNames(state, isFor1x));

  const idle = isFor1x ? findIdleFor1x(named, changes, settings, idleNames) : idleNames;
  if (!isOneOfMany) journal.add(findIdleOptions(idle));

  const serial = state.serial + (raisesSerial(changes, settings.target) ? 1n : 0n);
  if (serial === MAX_UINT64 + 1n && serial > state.serial) {
    journal.add([finding("invalid-serial", "$.serial", "the largest there is, so it can't be raised")]);
  }
  if (hasErrors(journal.findings)) return { diagnostics: judge(journal, settings), before, idle };

  const next = { ...(isFor1x ? stampFor1x(state) : state), serial };
  // Deriving a lineage reads every value, so the size is checked first, with a stand-in.
  if (changesContent(changes)) {
    journal.add(checkReadable(needsLineage ? { ...next, lineage: ANY_LINEAGE } : next));
  }
  const diagnostics = judge(journal, settings);
  if (hasErrors(diagnostics)) return { diagnostics, before, idle };

  const identity = (): string => loaded.lineage || deriveLineage(loaded);
  const final = needsLineage ? { ...next, lineage: identity() } : next;
  const result: Upgraded = {
    changed: changes.length > 0,
    changes,
    after: { format: 4, ...countObjects(state) },
    identity,
    checklist: () => makeChecklist(changes, evidence, settings.spelling),
    write(sink) {
      if (changesContent(changes)) writeState(final, isFor1x ? ORDER_OF_1_X : ORDER_OF_0_12, sink);
      else sink(bytes);
    },
  };
  return { diagnostics, before, idle, result };
}

/** What the reader built ends with this call, so that the passes can use its memory. */
function readState(
  input: string | Uint8Array,
  journal: Journal,
): { bytes: Buffer; format: Format; loaded: State } | undefined {
  const bytes = journal.take(decodeInput(input));
  const stored = bytes && journal.take(readStored(bytes));
  if (!stored) return undefined;
  if (bytes !== input && !bytes.equals(typeof input === "string" ? Buffer.from(input) : input)) {
    journal.record({ kind: "re-encoded" });
  }
  return { bytes, format: stored.format, loaded: journal.take(loadState(stored)) };
}

function settleNames(state: State, settings: Settings, journal: Journal): IdleOptions & { state: State } {
  const renamed = journal.take(applyRenames(state, settings.renames));
  const chosen = journal.take(chooseProviders(renamed.state, settings.providerChoices, settings.renames));
  const fixed = settings.fixNames ? journal.take(fixNames(chosen.state)) : chosen;
  return { state: fixed.state, unmatched: [...renamed.unmatched, ...chosen.unmatched], unused: renamed.idle };
}

function upgradeFor012(state: State, journal: Journal): State {
  if (changesContent(journal.changes)) {
    return { ...state, resources: journal.take(dropUnloadable(state.resources)) };
  }
  journal.add(reportUnloadable(state.resources));
  return state;
}
