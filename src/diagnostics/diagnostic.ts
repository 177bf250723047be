import { printable, shellQuote } from "../util/text.js";
import { CODES, type Code } from "./codes.js";
import type { Entry, Severity } from "./entry.js";

export interface Diagnostic {
  readonly code: Code;
  readonly severity: Severity;
  /** A Terraform address, a JSON path, a line and column, or an option. Empty for the input as a whole. */
  readonly address: string;
  /** The cause, then the remedy. Safe to print: it holds no value and no control character but line feeds. */
  readonly message: string;
}

/** What a pass gives back. After an error, the value is only good for finding further errors. */
export interface Outcome<T> {
  readonly value: T;
  readonly diagnostics: readonly Diagnostic[];
}

type Details<C extends Code> = Parameters<(typeof CODES)[C]["describe"]>;

export function diagnose<C extends Code>(code: C, address: string, ...details: Details<C>): Diagnostic {
  const { severity, describe } = CODES[code] as Entry<Details<C>>;
  const wording = describe(...(details.map(sanitize) as Details<C>));
  const lines = wording.length > 2 ? `\n  ${wording.slice(2).join("\n  ")}` : "";
  const message = `${wording[0]} ${wording[1]}${lines}`;
  return { code, severity, address: printable(address), message };
}

/** All text from a state or a user reaches a message as a detail. */
function sanitize(detail: unknown): unknown {
  if (typeof detail === "string") return printable(detail);
  return Array.isArray(detail) ? detail.map(sanitize) : detail;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

export function failure(...diagnostics: Diagnostic[]): Outcome<undefined> {
  return { value: undefined, diagnostics };
}

/** An option with its argument, ready to paste into a shell. */
export function flag(option: string, argument: string): string {
  return `${option} ${shellQuote(argument)}`;
}
