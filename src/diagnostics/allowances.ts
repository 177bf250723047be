import { mention } from "../options/spelling.js";
import { lookUp } from "../util/collections.js";
import { CODES } from "./codes.js";
import type { Diagnostic } from "./diagnostic.js";
import { finding, type Finding, type Outcome } from "./finding.js";

/** A diagnostic that the user has seen and accepts: everywhere, or at one address. */
export interface Allowance {
  readonly code: string;
  readonly address: string | undefined;
}

export function parseAllowances(texts: readonly string[]): Outcome<Allowance[]> {
  const findings: Finding[] = [];
  const value = texts.map((text) => {
    const [code = "", ...rest] = text.split(":");
    const entry = lookUp<{ canBeAccepted: boolean; severity: string }>(CODES, code);
    const refuse = (cause: string, remedy: string): void => {
      findings.push(finding("invalid-option", mention("allow", text), cause, remedy));
    };
    if (!entry) refuse("There is no such code", "Give it as a report shows it between the brackets");
    else if (entry.severity === "error" && !entry.canBeAccepted) {
      refuse("This error can't be accepted", "Deal with its cause");
    } else if (text.endsWith(":")) refuse("The address is empty", "Give one, or leave out the colon");
    return { code, address: rest.length > 0 ? rest.join(":") : undefined };
  });
  return { value, findings };
}

/** Marks the diagnostics that an allowance names. */
export function accept(
  diagnostics: readonly Diagnostic[],
  allowances: readonly Allowance[],
): readonly Diagnostic[] {
  if (allowances.length === 0) return diagnostics;
  return diagnostics.map((diagnostic) =>
    CODES[diagnostic.code].canBeAccepted && allowances.some((allowance) => covers(allowance, diagnostic))
      ? { ...diagnostic, severity: "warning", accepted: true }
      : diagnostic,
  );
}

/** Whether a strict run fails over it. */
export function isOpenWarning({ severity, accepted }: Diagnostic): boolean {
  return severity === "warning" && !accepted;
}

/** The address of a resource covers its instances and their deposed objects. */
function covers({ code, address }: Allowance, diagnostic: Diagnostic): boolean {
  if (code !== diagnostic.code) return false;
  if (address === undefined) return true;
  return (
    diagnostic.address.startsWith(address) &&
    /^(\[(\*|\d+|"([^"\\]|\\.)*")\])?( \(deposed .*\))?$/.test(diagnostic.address.slice(address.length))
  );
}
