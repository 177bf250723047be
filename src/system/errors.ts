import { getSystemErrorMap } from "node:util";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";

/** An operation that was refused, with the reason for the user. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.code);
  }
}

export function explainFailure(error: unknown): Diagnostic {
  if (error instanceof Refusal) return error.diagnostic;
  if (error instanceof RangeError && /allocat/i.test(error.message)) return diagnose("out-of-memory", "");
  // The message of an unexpected error may quote the state.
  return diagnose("internal-error", "", error instanceof Error ? error.name : "failure");
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

type Explain = (cause: string, code: string) => Diagnostic;

/** Runs a file operation, and turns a failure of the system into a refusal. */
export function refusing<T>(explain: Explain, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw asRefusal(error, explain);
  }
}

/** Any error that is not the system's is given back as it is. */
export function asRefusal(error: unknown, explain: Explain): unknown {
  const { errno } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  // Node has no name for a few errors, such as a full quota.
  const [code, description] = getSystemErrorMap().get(errno) ?? [
    `error ${String(-errno)}`,
    "the system refused",
  ];
  return new Refusal(explain(`${description} (${code})`, code));
}

export function reading<T>(place: string, operation: () => T): T {
  return refusing((cause) => diagnose("read-failed", place, cause), operation);
}

export function writing<T>(place: string, operation: () => T): T {
  return refusing((cause, code) => diagnose("write-failed", place, cause, code), operation);
}

/** Runs a file operation, and gives nothing if there is no such file. */
export function ifExists<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function isClosedPipe(error: unknown): boolean {
  return errorCode(error) === "EPIPE" || errorCode(error) === "ECONNRESET";
}

/** A reader that has closed the pipe has all that it wants. */
export function untilPipeCloses(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!isClosedPipe(error)) throw error;
  }
}
