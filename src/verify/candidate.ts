import type { Allowance } from "../diagnostics/allowances.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Sink } from "../json/output.js";
import type { Change } from "../model/changes.js";
import type { Todo } from "../upgrade/checklist/todo.js";

/** An upgraded state that is not written yet, and what the upgrade said about it. */
export interface Candidate {
  /** How reports name the state. */
  readonly name: string;
  readonly content: (sink: Sink) => void;
  /** The folder of the root module. */
  readonly folder: string;
  /** The workspace, if the place of the state tells it. Otherwise it is the one that is selected in the folder. */
  readonly workspace?: string | undefined;
  readonly changes: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
  readonly todo: readonly Todo[];
  /** The ids of the rules that the user turned off. */
  readonly skippedRules: readonly string[];
  readonly allowances: readonly Allowance[];
}
