import { shellQuote } from "../util/text.js";
import { OPTIONS, type OptionName } from "./declarations.js";

/** An option by itself, with an item, or with a key and its value. */
export type OptionUse = readonly [name: OptionName, ...values: string[]];

/** Writes an option as its user would type it. A message never names a flag to a caller of the library. */
export type Spelling = (...use: OptionUse) => string;

/** Text that names options, and so can only be finished once the spelling is known. */
export type Phrase = string | ((spell: Spelling) => string);

export function mention(...use: OptionUse): Phrase {
  return (spell) => spell(...use);
}

/** A flag with its argument, ready to paste into a shell. */
export function flag(option: string, argument: string): string {
  return `${option} ${shellQuote(argument)}`;
}

export const AS_FLAG: Spelling = (name, ...values) =>
  values.length === 0 ? OPTIONS[name].flag : flag(OPTIONS[name].flag, values.join("="));

export const AS_PROPERTY: Spelling = (name, ...values) => {
  const { kind } = OPTIONS[name];
  const text = values.map((value) => JSON.stringify(value)).join(": ");
  if (kind === "switch") return `${name}: true`;
  if (text === "") return name;
  return `${name}: ${kind === "pairs" ? `{ ${text} }` : kind === "list" ? `[${text}]` : text}`;
};
