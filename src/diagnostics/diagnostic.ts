import { AS_FLAG, type Phrase, type Spelling } from "../options/spelling.js";
import { printable } from "../util/text.js";
import { CODES, type Code } from "./codes.js";
import type { Entry, Severity } from "./entry.js";
import { finding, type Details, type Finding } from "./finding.js";

export interface Diagnostic {
  readonly code: Code;
  readonly severity: Severity;
  /** A Terraform address, a JSON path, a line and column, or an option. Empty for the input as a whole. */
  readonly address: string;
  /** The cause, then the remedy. Safe to print: it holds no value and no control character but line feeds. */
  readonly message: string;
}

export function explain({ code, address, details }: Finding, spell: Spelling = AS_FLAG): Diagnostic {
  const finish = (phrase: Phrase): string => (typeof phrase === "string" ? phrase : phrase(spell));
  // All text from a state or a user reaches a message as a detail, so this is the one place that escapes it.
  const sanitize = (detail: unknown): unknown => {
    if (typeof detail === "string" || typeof detail === "function") {
      return printable(finish(detail as Phrase));
    }
    return Array.isArray(detail) ? detail.map(sanitize) : detail;
  };
  const { severity, describe } = CODES[code] as Entry<unknown[]>;
  const [cause, remedy, ...lines] = describe(...details.map(sanitize));
  const message = [`${finish(cause)} ${finish(remedy)}`, ...lines].join("\n  ");
  return { code, severity, address: printable(finish(address)), message };
}

/** A finished diagnostic, for code that only the command runs. */
export function diagnose<C extends Code>(code: C, address: Phrase, ...details: Details<C>): Diagnostic {
  return explain(finding(code, address, ...details));
}
