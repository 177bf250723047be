import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Backups } from "../stores/file/backups.js";
import type { Store } from "../stores/store.js";
import type { IdleOptions } from "../upgrade/idle-options.js";
import type { Settings } from "../upgrade/settings/settings.js";
import type { Verifier } from "../verify/verifier.js";
import type { FileReport } from "./results.js";

/** What a run is asked to do. With none of the first four, the result goes to standard output. */
export interface RunOptions {
  readonly output?: string;
  readonly write?: boolean;
  readonly check?: boolean;
  readonly restore?: boolean;
  readonly force?: boolean;
  /** In milliseconds. */
  readonly lockTimeout?: number;
  readonly backend?: boolean;
  readonly workspace?: readonly string[];
  readonly verify?: boolean;
  readonly terraform?: string;
  readonly config?: string;
  /** Whether anyone will read the checklist, which takes time to work out. */
  readonly needsChecklist?: boolean;
}

/** What all the states of one run share. */
export interface Run {
  readonly options: RunOptions;
  /** The settings for one state, which has its own dependency lock file. */
  readonly settingsFor: (place: Place) => Settings | readonly Diagnostic[];
  readonly isMany: boolean;
  /** Its reason is the name of the signal. There is none where a signal can simply end the process. */
  readonly signal: AbortSignal | undefined;
  readonly verifier: Verifier | undefined;
  readonly backups: () => Promise<Backups>;
  readonly onProgress: (name: string, activity: string) => void;
  /** Takes a diagnostic that fails the run, whatever became of the state that it names. */
  readonly fail: (diagnostic: Diagnostic) => void;
}

/** Where a state was found. */
export interface Place {
  readonly name: string;
  readonly kind: "file" | "stream" | "backend";
  /** Whether the user named this very state. One that a search found may turn out to be none. */
  readonly isNamed: boolean;
  /** Opens it for one turn. It may throw a `Refusal`. */
  readonly open: (warn: (warning: Diagnostic) => void) => Store;
  /** The folder that Terraform runs in. */
  readonly folder: () => string | undefined;
  readonly workspace: string | undefined;
  /** Backups are named after this path. */
  readonly backupsAt: string;
  readonly isFailure?: true;
}

/** One state's report while it is being made. Each step adds to it, so a later failure loses nothing. */
export class Draft {
  report: FileReport;
  idle: IdleOptions | undefined;

  constructor(path: string) {
    const nothing = { before: null, after: null, backup: null, changes: [], todo: [], diagnostics: [] };
    this.report = { path, status: "failed", ...nothing };
  }

  set(fields: Partial<FileReport>): void {
    this.report = { ...this.report, ...fields };
  }

  add(diagnostics: readonly Diagnostic[]): void {
    this.set({ diagnostics: [...this.report.diagnostics, ...diagnostics] });
  }
}

/** One state's turn in a run. */
export interface Turn {
  readonly run: Run;
  readonly place: Place;
  readonly store: Store;
  readonly draft: Draft;
}

/** A run with none of these takes exactly one state. */
export function takesMany({ check, write, restore }: RunOptions): boolean {
  return check ?? write ?? restore ?? false;
}

export function writesToStandardOutput(options: RunOptions): boolean {
  return !takesMany(options) && (options.output ?? "-") === "-";
}

/** A backend keeps a run waiting, so its states overlap. Files don't, which keeps one state in memory at a time. */
export const BACKEND_STATES_AT_A_TIME = 8;
