import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import {
  DECLARED_OPTIONS,
  OPTIONS,
  TARGETS,
  type OptionDeclaration,
  type OptionName,
} from "../options/declarations.js";
import { addItem, COMMAND_FLAGS, once, type CommandFlag, type Flags } from "./flags.js";

type Pairs = Record<string, string>;

/** The options of the upgrade that the help lists beside those for messages. */
const JUDGING: readonly OptionName[] = ["strict", "allow"];

const EXAMPLES = `
Examples:
  tfstate-upgrade old.tfstate > new.tfstate               as Terraform 0.12 would write it
  tfstate-upgrade --target 1.x --write terraform.tfstate  in place, for today's Terraform
  tfstate-upgrade --fix-names -o new.tfstate old.tfstate  with invalid names repaired
  tfstate-upgrade --target 1.x --check .                  which states here are behind?
  tfstate-upgrade --target 1.x --backend --verify -w .    in their backends, if they plan cleanly
  tfstate-upgrade --restore --backend .                   and back again

Exit codes: 0 for success, 1 for any error, 2 when --check finds a state that would change.`;

export function createProgram(): Command {
  const program = new Command("tfstate-upgrade")
    .description("Upgrade Terraform state files from 0.11 and earlier, offline.")
    .argument(
      "[path...]",
      "a state, or - for standard input; with --check, --write or --restore, any states and folders",
    )
    .addOption(upgradeFlag(OPTIONS.target));
  const { "Messages:": messages, ...others } = COMMAND_FLAGS;
  for (const [heading, flags] of Object.entries(others)) {
    for (const flag of flags) program.addOption(commandFlag(flag).helpGroup(heading));
  }
  for (const [name, declaration] of DECLARED_OPTIONS) {
    if (name === "target" || JUDGING.includes(name)) continue;
    program.addOption(
      upgradeFlag(declaration).helpGroup(declaration.needs1x ? "With --target 1.x:" : "Names:"),
    );
  }
  program.optionsGroup("Messages:");
  for (const name of JUDGING) program.addOption(upgradeFlag(OPTIONS[name]));
  for (const flag of messages) program.addOption(commandFlag(flag));
  return program
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
}

function commandFlag({ flag, help, parse, choices, conflicts = [] }: CommandFlag): Option {
  const option = new Option(flag, help).conflicts([...conflicts]);
  if (choices) return option.choices(choices);
  return parse ? option.argParser(parse as (value: string, earlier: unknown) => unknown) : option;
}

function upgradeFlag({ flag, kind, argument, help }: OptionDeclaration): Option {
  const isRepeatable = kind === "list" || kind === "pairs";
  const option = new Option(
    argument ? `${flag} <${argument}>` : flag,
    isRepeatable ? `${help} (repeatable)` : help,
  ).conflicts("restore");
  if (kind === "target") return option.choices(TARGETS).default(TARGETS[0]);
  if (kind === "contents") return option.argParser(once);
  if (kind === "list") return option.argParser(addItem);
  return kind === "pairs" ? option.argParser(addPair) : option;
}

export function flagsOf(program: Command): Flags {
  const nameByFlag = new Map(DECLARED_OPTIONS.map(([name, { flag }]) => [flag, name]));
  const values = program.options.map((option) => [
    nameByFlag.get(option.long ?? "") ?? option.attributeName(),
    program.getOptionValue(option.attributeName()) as unknown,
  ]);
  return Object.fromEntries(values) as Flags;
}

function addPair(text: string, pairs: Pairs = Object.create(null) as Pairs): Pairs {
  // An invalid old name may hold `=`, but what replaces it never does.
  const equals = text.lastIndexOf("=");
  const [key, value] = [text.slice(0, equals), text.slice(equals + 1)];
  if (equals < 1 || value === "") throw new InvalidArgumentError("It needs something on both sides of =.");
  if ((pairs[key] ??= value) !== value) throw new InvalidArgumentError("It contradicts an earlier one.");
  return pairs;
}
