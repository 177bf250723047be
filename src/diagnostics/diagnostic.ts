import { AS_FLAG, type Phrase, type Spelling } from "../options/spelling.js";
import { isSameList } from "../util/collections.js";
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
  /** The options that the message ends with, each ready to paste. One of them settles the matter. */
  readonly options?: readonly string[];
  /** Present where `allow` names it. It is then a warning that fails nothing. */
  readonly accepted?: true;
  /** Present on the one diagnostic that stands for so many more of its code, past the limit. */
  readonly omitted?: number;
}

export function explain({ code, address, details }: Finding, spell: Spelling = AS_FLAG): Diagnostic {
  const spelled: string[] = [];
  const spellAndKeep: Spelling = (...use) => {
    const text = spell(...use);
    if (use.length > 1) spelled.push(printable(text));
    return text;
  };
  const finish = (phrase: Phrase): string => (typeof phrase === "string" ? phrase : phrase(spellAndKeep));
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
  const options = spelled.length > 0 && message.endsWith(spelled.join(" or ")) ? [...spelled] : undefined;
  const diagnostic = { code, severity, address: printable(finish(address)), message };
  return options ? { ...diagnostic, options } : diagnostic;
}

/** Far more than anyone reads. Without a limit, a small damaged input could give gigabytes of messages. */
export const MOST_OF_ONE_CODE = 10_000;

/** Words findings up to the limit for each code, and counts the rest. */
export function explainAll(findings: readonly Finding[], spell: Spelling): Diagnostic[] {
  const tallies = new Map<Code, { count: number; worded: Map<unknown, readonly [Finding, Diagnostic]> }>();
  const diagnostics: Diagnostic[] = [];
  for (const one of findings) {
    const { code, address, details } = one;
    let tally = tallies.get(code);
    if (!tally) tallies.set(code, (tally = { count: 0, worded: new Map() }));
    if (++tally.count > MOST_OF_ONE_CODE) continue;
    // A rule says the same of each of its objects, so the last wording is kept for each first detail.
    const last = tally.worded.get(details[0]);
    if (last && typeof address === "string" && isSameList(last[0].details, details)) {
      diagnostics.push({ ...last[1], address: printable(address) });
    } else {
      const diagnostic = explain(one, spell);
      tally.worded.set(details[0], [one, diagnostic]);
      diagnostics.push(diagnostic);
    }
  }
  for (const [code, { count }] of tallies) {
    const omitted = count - MOST_OF_ONE_CODE;
    const message = `There are ${String(omitted)} more of these, which are not listed.`;
    if (omitted > 0) {
      diagnostics.push({ code, severity: CODES[code].severity, address: "", message, omitted });
    }
  }
  return diagnostics;
}

/** A finished diagnostic, for code that only the command runs. */
export function diagnose<C extends Code>(code: C, address: Phrase, ...details: Details<C>): Diagnostic {
  return explain(finding(code, address, ...details));
}
