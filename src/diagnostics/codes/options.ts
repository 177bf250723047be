import { error, note } from "../entry.js";

export const OPTION_CODES = {
  "invalid-option": error(
    "An option is unknown or malformed, or doesn't apply to the run",
    (cause: string, remedy: string) => [`${cause}.`, `${remedy}.`],
  ),
  "unmatched-option": error(
    "A `--rename`, `--retype` or `--use-provider` matches nothing",
    (flag: string) => [
      `${flag} matches nothing.`,
      "Check the address against `terraform state list`, and give it with all its modules.",
    ],
  ),
  "unused-option": note("An option had nothing to do in this state", (flag: string) => [
    `${flag} did nothing: what it applies to is not here.`,
    "Check its spelling, unless an earlier run has done its work.",
  ]),
  "invalid-lock-file": error("The dependency lock file can't be read", (line: number) => [
    `The dependency lock file can't be read at line ${String(line)}.`,
    (spell) => `Write it again with \`terraform init\`, or give another with ${spell("lockFile")}.`,
  ]),
  "invalid-schemas": error("The schemas file can't be used", (cause: string) => [
    `The schemas file can't be used: ${cause}.`,
    "Write it with `terraform providers schema -json`, in a folder that holds no legacy state.",
  ]),
  "strict-warnings": error("There are warnings under `--strict`", () => [
    (spell) => `There are warnings, and ${spell("strict")} makes them fail the run.`,
    (spell) => `Deal with them, or accept each with ${spell("allow", "CODE:ADDRESS")}`,
  ]),
};
