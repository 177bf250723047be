import type { Phrase } from "../options/spelling.js";
import { CODES, type Code } from "./codes.js";
import type { Severity } from "./entry.js";

type Phrased<Detail> = string extends Detail
  ? Detail | Phrase
  : Detail extends readonly string[]
    ? readonly Phrase[]
    : Detail;
type EachPhrased<List> = { [Position in keyof List]: Phrased<List[Position]> };

export type Details<C extends Code> = Extract<
  EachPhrased<Parameters<(typeof CODES)[C]["describe"]>>,
  unknown[]
>;

/** A diagnostic that is not worded yet. */
export interface Finding {
  readonly code: Code;
  readonly address: Phrase;
  readonly details: readonly unknown[];
}

/** What a pure step gives back. After an error, the value is only good for finding further errors. */
export interface Outcome<T> {
  readonly value: T;
  readonly findings: readonly Finding[];
}

export function finding<C extends Code>(code: C, address: Phrase, ...details: Details<C>): Finding {
  return { code, address, details };
}

export function failure(...findings: Finding[]): Outcome<undefined> {
  return { value: undefined, findings };
}

/** Takes findings, or diagnostics, whose severity is lower where the user has accepted them. */
export function hasErrors(found: readonly { readonly code: Code; readonly severity?: Severity }[]): boolean {
  return found.some(({ code, severity = CODES[code].severity }) => severity === "error");
}
