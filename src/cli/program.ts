import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import {
  DECLARED_OPTIONS,
  OPTIONS,
  TARGETS,
  type OptionDeclaration,
  type Target,
  type UpgradeOptions,
} from "../options/declarations.js";

export type ReportFormat = "text" | "json" | "github";
type Pairs = Record<string, string>;

/** The options of the upgrade go by their names in the library, with a path in place of contents. */
export interface Flags extends UpgradeOptions {
  readonly target: Target;
  readonly output?: string;
  readonly write?: boolean;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly report?: ReportFormat;
  readonly quiet?: boolean;
  readonly color: boolean;
}

const EXAMPLES = `
Examples:
  tfstate-upgrade old.tfstate > new.tfstate               as Terraform 0.12 would write it
  tfstate-upgrade --target 1.x --write terraform.tfstate  in place, for today's Terraform
  tfstate-upgrade --fix-names -o new.tfstate old.tfstate  with invalid names repaired
  tfstate-upgrade --target 1.x --check .                  which states here are behind?

Exit codes: 0 for success, 1 for any error, 2 when --check finds a state that would change.`;

export function createProgram(): Command {
  const program = new Command("tfstate-upgrade")
    .description("Upgrade Terraform state files from 0.11 and earlier, offline.")
    .argument(
      "[path...]",
      "a state, or - for standard input; with --check or --write, any states and folders",
    )
    .addOption(upgradeFlag(OPTIONS.target))
    .optionsGroup("Where the result goes (standard output by default):")
    .addOption(
      new Option("-o, --output <file>", "write it to a file, atomically and with mode 0600").argParser(once),
    )
    .addOption(new Option("-w, --write", "replace each state, after a backup").conflicts("output"))
    .addOption(
      new Option("--check", "write nothing; exit 2 if a state would change").conflicts(["output", "write"]),
    )
    .option("--force", "write in spite of a stale Terraform lock");
  for (const [name, declaration] of DECLARED_OPTIONS) {
    if (name === "target" || name === "strict") continue;
    program.addOption(
      upgradeFlag(declaration).helpGroup(declaration.needs1x ? "With --target 1.x:" : "Names:"),
    );
  }
  return program
    .optionsGroup("Messages:")
    .addOption(new Option("--report <format>", "report on each state").choices(["text", "json", "github"]))
    .addOption(upgradeFlag(OPTIONS.strict))
    .option("-q, --quiet", "show only what fails the run")
    .option("--no-color", "use no colour, as with NO_COLOR")
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
}

function upgradeFlag({ flag, kind, argument, help }: OptionDeclaration): Option {
  const isRepeatable = kind === "list" || kind === "pairs";
  const option = new Option(
    argument ? `${flag} <${argument}>` : flag,
    isRepeatable ? `${help} (repeatable)` : help,
  );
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

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It can be given only once.");
  if (value === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

function addItem(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addPair(text: string, pairs: Pairs = Object.create(null) as Pairs): Pairs {
  // An invalid old name may hold `=`, but what replaces it never does.
  const equals = text.lastIndexOf("=");
  const [key, value] = [text.slice(0, equals), text.slice(equals + 1)];
  if (equals < 1 || value === "") throw new InvalidArgumentError("It needs something on both sides of =.");
  if ((pairs[key] ??= value) !== value) throw new InvalidArgumentError("It contradicts an earlier one.");
  return pairs;
}
