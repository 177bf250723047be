export type Severity = "error" | "warning" | "note";

/** The cause, the remedy, then any lines of configuration to show below them. */
export type Wording = readonly [cause: string, remedy: string, ...lines: string[]];

export interface Entry<Arguments extends unknown[]> {
  readonly severity: Severity;
  /** Whether a reader must see every occurrence, so that a report may not cut the list short. */
  readonly exhaustive: boolean;
  readonly describe: (...details: Arguments) => Wording;
}

function entry(severity: Severity, exhaustive: boolean) {
  return <Arguments extends unknown[]>(describe: (...details: Arguments) => Wording): Entry<Arguments> => ({
    severity,
    exhaustive,
    describe,
  });
}

export const error = entry("error", true);
export const warning = entry("warning", false);
export const note = entry("note", false);
export const listedWarning = entry("warning", true);
export const listedNote = entry("note", true);

export const RESTORE =
  "Restore the state from a backup or from your backend's history, or correct it by hand.";
