import type { Phrase } from "../options/spelling.js";

export type Severity = "error" | "warning" | "note";

/** The cause, the remedy, then any lines of configuration to show below them. */
export type Wording = readonly [cause: Phrase, remedy: Phrase, ...lines: string[]];

export interface Entry<Arguments extends unknown[]> {
  readonly severity: Severity;
  /** Its line in the reference page. */
  readonly meaning: string;
  /** Whether a reader must see every occurrence, so that a report may not cut the list short. */
  readonly exhaustive: boolean;
  /** Whether the user may accept it. No error that could lose an object is such. */
  readonly canBeAccepted: boolean;
  readonly describe: (...details: Arguments) => Wording;
}

function entry(severity: Severity, exhaustive: boolean, canBeAccepted = severity === "warning") {
  return <Arguments extends unknown[]>(
    meaning: string,
    describe: (...details: Arguments) => Wording,
  ): Entry<Arguments> => ({
    severity,
    meaning,
    exhaustive,
    canBeAccepted,
    describe,
  });
}

export const error = entry("error", true);
/** What a plan would do. It fails the state unless the user accepts it. */
export const planError = entry("error", true, true);
export const warning = entry("warning", false);
export const note = entry("note", false);
export const listedWarning = entry("warning", true);
export const listedNote = entry("note", true);

export const RESTORE =
  "Restore the state from a backup or from your backend's history, or correct it by hand.";
