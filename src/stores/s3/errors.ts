import { BackendRefusal } from "../backends/failure.js";

/** The SDK names an error by the code that the service sent. */
export function isNamed(error: unknown, name: string): boolean {
  return error instanceof Error && error.name === name;
}

/** The credentials are good, but lack a right. */
export function isAccessDenied(error: unknown): boolean {
  return error instanceof BackendRefusal && error.failure.code?.startsWith("AccessDenied") === true;
}
