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
  const { severity, describe } = CODES[code] as Entry<unknown[]>;
  const [cause, remedy, ...lines] = describe(...details.map((detail) => sanitize(detail, spellAndKeep)));
  const message = [`${finish(cause, spellAndKeep)} ${finish(remedy, spellAndKeep)}`, ...lines].join("\n  ");
  const options = spelled.length > 0 && message.endsWith(spelled.join(" or ")) ? spelled : undefined;
  const diagnostic = { code, severity, address: printable(finish(address, spell)), message };
  return options ? { ...diagnostic, options } : diagnostic;
}

function finish(phrase: Phrase, spell: Spelling): string {
  return typeof phrase === "string" ? phrase : phrase(spell);
}

/** All text from a state or a user reaches a message as a detail, so this is the one place that escapes it. */
function sanitize(detail: unknown, spell: Spelling): unknown {
  if (typeof detail === "string" || typeof detail === "function") {
    return printable(finish(detail as Phrase, spell));
  }
  return Array.isArray(detail) ? detail.map((item) => sanitize(item, spell)) : detail;
}

export function explainAll(findings: readonly Finding[], spell: Spelling): Diagnostic[] {
  // A rule says the same of each of its objects, so the last wording is kept for each first detail.
  const worded = new Map<unknown, { source: Finding; diagnostic: Diagnostic }>();
  return findings.map((source) => {
    const { code, address, details } = source;
    const last = worded.get(details[0]);
    if (
      last?.source.code === code &&
      typeof address === "string" &&
      isSameList(last.source.details, details)
    ) {
      return { ...last.diagnostic, address: printable(address) };
    }
    const diagnostic = explain(source, spell);
    worded.set(details[0], { source, diagnostic });
    return diagnostic;
  });
}

/** The one diagnostic that stands for so many more of its code. */
export function explainOmission({ code, count }: { code: Code; count: number }): Diagnostic {
  const message = `There are ${String(count)} more of these, which are not listed.`;
  return { code, severity: CODES[code].severity, address: "", message, omitted: count };
}

/** A finished diagnostic, for code that only the command runs. */
export function diagnose<C extends Code>(code: C, address: Phrase, ...details: Details<C>): Diagnostic {
  return explain(finding(code, address, ...details));
}
