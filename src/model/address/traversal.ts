import { composed } from "../../json/normalize.js";
import { asPlainDecimal } from "../../json/numbers.js";
import { parseGoDecimal, type Integer } from "../../util/go-integer.js";
import { compareText } from "../../util/order.js";

export type InstanceKey = Integer | string;

/** One `name` or `name[key]` of an address. */
export interface Step {
  readonly name: string;
  readonly key?: InstanceKey | undefined;
}

const GAP = String.raw`(?:[ \t\r\n]|(?:#|//).*(?!.)|/\*(?:[^*]|\*(?!/))*\*/)*`;
const NAME = String.raw`([^\s.[\]"#/]+)`;
const KEY = String.raw`\[${GAP}(?:(\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)|"((?:[^"\\\r\n]|\\.)*)")${GAP}\]`;
const STEP = new RegExp(`${GAP}${NAME}${GAP}(?:${KEY}${GAP})?(?:(\\.)|$)`, "y");
const ONLY_NAMES = /^[\w-]+(?:\.[\w-]+)*$/;
/** No real address is longer, and the limit keeps the regular expression's stack small. */
export const LONGEST_ADDRESS = 65_536;

/**
 * Splits an address in HCL's traversal syntax into steps. Names are not checked to be identifiers,
 * so that an invalid one can still be renamed.
 */
export function parseTraversal(text: string): Step[] | undefined {
  if (text.length > LONGEST_ADDRESS) return undefined;
  if (ONLY_NAMES.test(text)) return text.split(".").map((name) => ({ name, key: undefined }));
  const steps: Step[] = [];
  STEP.lastIndex = 0;
  for (let match = STEP.exec(text); match; match = STEP.exec(text)) {
    const { 1: name = "", 2: number, 3: quoted, 4: dot } = match;
    const key =
      number === undefined ? parseStringKey(quoted) : parseGoDecimal(asPlainDecimal(number)?.text ?? "");
    if (key === undefined && (number ?? quoted) !== undefined) return undefined;
    steps.push({ name, key });
    if (dot === undefined) return steps;
  }
  return undefined;
}

export function formatTraversal(steps: readonly Step[]): string {
  let text: string | undefined;
  for (const { name, key } of steps) text = (text === undefined ? name : `${text}.${name}`) + formatKey(key);
  return text ?? "";
}

export function formatKey(key: InstanceKey | undefined): string {
  if (key === undefined) return "";
  return typeof key === "string" ? `["${key.replace(/["\\\n\r\t]/g, escape)}"]` : `[${String(key)}]`;
}

/** No key first, then numbers, then strings. */
export function compareKeys(a: InstanceKey | undefined, b: InstanceKey | undefined): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  if (typeof a === "string") return typeof b === "string" ? compareText(a, b) : 1;
  return typeof b === "string" || a < b ? -1 : 1;
}

function escape(character: string): string {
  return JSON.stringify(character).slice(1, -1);
}

const ESCAPE = /\\(?:(["\\nrt])|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4}))/g;

function parseStringKey(quoted: string | undefined): string | undefined {
  if (quoted === undefined) return undefined;
  const hasTemplate = /(?<!\$)\$\{|(?<!%)%\{/.test(quoted);
  if (hasTemplate || quoted.replace(ESCAPE, "").includes("\\")) return undefined;
  // `$${` stays as it is, so that formatting the key gives an address that parses again.
  const key = quoted.replace(ESCAPE, (whole, letter?: string, short?: string, long?: string) =>
    letter ? (JSON.parse(`"${whole}"`) as string) : String.fromCodePoint(parseInt(short ?? long ?? "", 16)),
  );
  return key.isWellFormed() ? composed(key) : undefined;
}
