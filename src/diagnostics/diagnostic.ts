import { printable, shellQuote } from "../util/text.js";
import { CATALOGUE, type Code } from "./catalogue.js";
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

type Details<C extends Code> = Parameters<(typeof CATALOGUE)[C]["describe"]>;

export function diagnose<C extends Code>(code: C, address: string, ...details: Details<C>): Diagnostic {
  const { severity, describe } = CATALOGUE[code] as Entry<Details<C>>;
  const [cause, remedy, ...lines] = describe(...details);
  let message = printable(`${cause} ${remedy}`);
  for (const line of lines) message += `\n  ${printable(line)}`;
  return { code, severity, address: printable(address), message };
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
