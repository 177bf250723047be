import { getSystemErrorMap } from "node:util";
import type { Diagnostic } from "../diagnostics/diagnostic.js";

/** A file operation that was refused, with the reason for the user. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.code);
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Runs a file operation, and turns a failure of the system into a refusal. */
export function refusing<T>(explain: (cause: string) => Diagnostic, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const [code, description] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw code === undefined ? error : new Refusal(explain(`${description ?? ""} (${code})`));
  }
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
