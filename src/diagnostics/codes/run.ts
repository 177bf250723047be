import { error, note, warning } from "../entry.js";

export const RUN_CODES = {
  "invalid-option": error((cause: string, remedy: string) => [`${cause}.`, `${remedy}.`]),
  "unmatched-option": error((flag: string) => [
    `${flag} matches nothing.`,
    "Check the address against `terraform state list`, and give it with all its modules.",
  ]),
  "unused-option": note((flag: string) => [
    `${flag} names nothing that is in use here.`,
    "Check its spelling.",
  ]),
  "invalid-lock-file": error((line: number) => [
    `The dependency lock file can't be read at line ${String(line)}.`,
    "Write it again with `terraform init`, or give another with --lock-file.",
  ]),
  "invalid-schemas": error((cause: string) => [
    `The schemas file can't be used: ${cause}.`,
    "Write it with `terraform providers schema -json`, in a folder that holds no legacy state.",
  ]),
  "strict-warnings": error(() => [
    "There are warnings, and --strict makes them fail the run.",
    "Deal with them, or leave out --strict.",
  ]),
  "read-failed": error((cause: string) => [
    `Can't read it: ${cause}.`,
    "Check the path and its permissions.",
  ]),
  "write-failed": error((cause: string) => [
    `Can't write it: ${cause}.`,
    "Free some space, or check the folder and its permissions, then run the command again.",
  ]),
  "output-is-input": error(() => [
    "The output is the input file itself.",
    "Use --write to upgrade a file in place.",
  ]),
  "lineage-mismatch": error(() => [
    "The output file holds a state of another lineage, which writing would replace.",
    "Choose another path, or move that file away first.",
  ]),
  "state-locked": error((holder: string) => [
    `The state is locked by ${holder}.`,
    "Wait for that run to end. If it is gone and the lock is stale, add --force.",
  ]),
  "state-changed": error(() => [
    "The file changed after it was read, so it is left as the other program wrote it.",
    "Run the command again once nothing else is using the state.",
  ]),
  "file-skipped": note((what: string) => [
    `Skipped: this is ${what}, not a state.`,
    "If it should hold a state, look for a backup or in the backend.",
  ]),
  "no-states-found": warning(() => [
    "No state was found. Folders are searched for files named *.tfstate.",
    "Check the paths, and name any other file directly.",
  ]),
  "internal-error": error((kind: string) => [
    `tfstate-upgrade failed with an unexpected ${kind}. This is a bug.`,
    "Please report it with the command that you ran, and without the state.",
  ]),
};
