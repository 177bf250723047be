import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Change } from "../model/changes.js";
import type { Todo } from "./checklist/todo.js";

export interface StateSummary {
  readonly format: 1 | 2 | 3 | 4;
  /** Managed objects, deposed ones included. */
  readonly objects: number;
  /** Instances of data sources. */
  readonly dataObjects: number;
  readonly outputs: number;
}

export interface UpgradeSuccess {
  readonly ok: true;
  /** Format 4, as UTF-8. */
  readonly state: Uint8Array;
  /** Whether `state` differs from the input. */
  readonly changed: boolean;
  /** What was done, in order. */
  readonly changes: readonly Change[];
  /** What the configuration needs, in order of harm. */
  readonly todo: readonly Todo[];
  readonly before: StateSummary;
  readonly after: StateSummary;
  /** Warnings and notes. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface UpgradeFailure {
  readonly ok: false;
  readonly state?: undefined;
  /** At least one is an error. */
  readonly diagnostics: readonly Diagnostic[];
}

export type UpgradeResult = UpgradeSuccess | UpgradeFailure;
