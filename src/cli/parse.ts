import { parseArgs, type ParseArgsConfig } from "node:util";
import { closestMatch } from "leven";
import { diagnose } from "../diagnostics/diagnostic.js";
import { TARGETS } from "../options/declarations.js";
import { flag as spell } from "../options/spelling.js";
import { Refusal } from "../system/errors.js";
import { ALL_FLAGS, type Flag, type Flags } from "./flags.js";
import { BadArgument } from "./values.js";

export interface Command {
  readonly paths: readonly string[];
  readonly flags: Flags;
}

const BY_LONG_NAME = new Map(ALL_FLAGS.map((flag) => [flag.flag.slice("--".length), flag]));

/** Reads the command line, or throws a refusal. */
export function parseCommand(args: readonly string[]): Command {
  const options: ParseArgsConfig["options"] = {};
  for (const [name, { argument, short }] of BY_LONG_NAME) {
    options[name] = { type: argument === undefined ? "boolean" : "string", ...(short && { short }) };
  }
  // The strict mode would refuse an argument that starts with a hyphen, as an invalid name may.
  const { tokens, positionals } = parseArgs({
    args: [...args],
    options,
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === "option");
  const question = given.find(({ name }) => name === "help" || name === "version");

  const values: Partial<Record<keyof Flags, unknown>> = {};
  for (const { name, rawName, value } of question ? [question] : given) {
    const flag = BY_LONG_NAME.get(name);
    if (!flag) throw unknownFlag(rawName);
    values[flag.name] = valueOf(flag, value, values[flag.name]);
  }
  const used = ALL_FLAGS.filter(({ name }) => name in values);
  for (const { flag, conflicts = [] } of used) {
    const other = used.find(({ name }) => conflicts.includes(name));
    if (other) throw refuse(flag, `It can't be used with ${other.flag}`, "Leave one of them out");
  }
  return { paths: positionals, flags: { target: TARGETS[0], ...values } as Flags };
}

function valueOf(
  { flag, argument, choices, parse }: Flag,
  text: string | undefined,
  earlier: unknown,
): unknown {
  if (argument === undefined) {
    if (text !== undefined) throw refuse(flag, "It takes no argument");
    return true;
  }
  if (text === undefined) throw refuse(flag, `Its argument <${argument}> is missing`);
  if (choices?.includes(text) === false) {
    throw refuse(spell(flag, text), "There is no such choice", `Give one of ${choices.join(", ")}`);
  }
  try {
    return parse ? parse(text, earlier as never) : text;
  } catch (error) {
    throw error instanceof BadArgument ? refuse(spell(flag, text), error.message) : error;
  }
}

function unknownFlag(given: string): Refusal {
  const similar = closestMatch(
    given,
    ALL_FLAGS.map(({ flag }) => flag),
    { maxDistance: 2 },
  );
  return refuse(given, "There is no such option", similar && `Try ${similar}, or see --help`);
}

function refuse(option: string, cause: string, remedy = "See --help"): Refusal {
  return new Refusal(diagnose("invalid-option", option, cause, remedy));
}
