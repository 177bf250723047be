import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Change } from "../model/changes.js";
import type { Todo } from "../upgrade/checklist/todo.js";
import type { StateSummary } from "../upgrade/result.js";

export type FileStatus = "upgraded" | "restored" | "outdated" | "current" | "skipped" | "failed";

export interface FileReport {
  /** As given or found: a path, `-` for standard input, or a URL for a state in a backend. */
  readonly path: string;
  readonly status: FileStatus;
  /** Null where the file could not be read as a state. */
  readonly before: StateSummary | null;
  /** Null where there is no result. */
  readonly after: StateSummary | null;
  /** Where the replaced bytes are, if any were replaced. */
  readonly backup: string | null;
  /** What was done, or would have been under `--check` or but for a failed plan or write. Empty if the upgrade failed. */
  readonly changes: readonly Change[];
  /** What the configuration needs. */
  readonly todo: readonly Todo[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What `--report json` prints. */
export interface Report {
  readonly version: 1;
  readonly files: readonly FileReport[];
  /** About the run as a whole. */
  readonly diagnostics: readonly Diagnostic[];
}
