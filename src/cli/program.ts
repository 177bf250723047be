import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { Target } from "../upgrade/result.js";

export type ReportFormat = "text" | "json" | "github";
type Pairs = Record<string, string>;

export interface Flags {
  readonly target: Target;
  readonly output?: string;
  readonly write?: boolean;
  readonly check?: boolean;
  readonly force?: boolean;
  readonly rename?: Pairs;
  readonly fixNames?: boolean;
  readonly useProvider?: Pairs;
  readonly providerSource?: Pairs;
  readonly providerVersion?: Pairs;
  readonly lockFile?: string;
  readonly schemas?: string;
  readonly expand?: string[];
  readonly dropDataSources?: boolean;
  readonly skipRule?: string[];
  readonly report?: ReportFormat;
  readonly strict?: boolean;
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
  return new Command("tfstate-upgrade")
    .description("Upgrade Terraform state files from 0.11 and earlier, offline.")
    .argument(
      "[path...]",
      "a state, or - for standard input; with --check or --write, any states and folders",
    )
    .addOption(
      new Option("--target <version>", "the Terraform to write for").choices(["0.12", "1.x"]).default("0.12"),
    )
    .optionsGroup("Where the result goes (standard output by default):")
    .addOption(
      new Option("-o, --output <file>", "write it to a file, atomically and with mode 0600").argParser(once),
    )
    .addOption(new Option("-w, --write", "replace each state, after a backup").conflicts("output"))
    .addOption(
      new Option("--check", "write nothing; exit 2 if a state would change").conflicts(["output", "write"]),
    )
    .option("--force", "write in spite of a stale Terraform lock")
    .optionsGroup("Repairs:")
    .option("--rename <old=new>", "rename a module, resource, provider or output (repeatable)", addPair)
    .option("--fix-names", "give every invalid name a valid one")
    .option(
      "--use-provider <resource=config>",
      "choose among the providers of a resource (repeatable)",
      addPair,
    )
    .optionsGroup("With --target 1.x:")
    .option("--provider-source <name=address>", "the source of a provider (repeatable)", addPair)
    .option(
      "--provider-version <name=version>",
      "the provider version that you will use (repeatable)",
      addPair,
    )
    .option("--lock-file <file>", "a .terraform.lock.hcl other than the state's own", once)
    .option("--schemas <file>", "the output of `terraform providers schema -json`", once)
    .option("--expand <type>", "type the attributes of this type in --schemas (repeatable)", addItem)
    .option("--drop-data-sources", "leave out data sources, which the next plan reads again")
    .option("--skip-rule <id>", "turn off a provider rule (repeatable)", addItem)
    .optionsGroup("Messages:")
    .addOption(new Option("--report <format>", "report on each state").choices(["text", "json", "github"]))
    .option("--strict", "fail on a warning")
    .option("-q, --quiet", "show only what fails the run")
    .option("--no-color", "use no colour, as with NO_COLOR")
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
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
