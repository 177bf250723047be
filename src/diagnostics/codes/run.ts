import { error, note, warning } from "../entry.js";

export const RUN_CODES = {
  "read-failed": error("A file or folder can't be read", (cause: string) => [
    `Can't read it: ${cause}.`,
    "Check the path and its permissions.",
  ]),
  "write-failed": error("A file or standard output can't be written", (cause: string) => [
    `Can't write it: ${cause}.`,
    "Free some space, or check the folder and its permissions, then run the command again.",
  ]),
  "output-is-input": error("The output is the input file", () => [
    "The output is the input file itself.",
    "Use --write to upgrade a file in place.",
  ]),
  "lineage-mismatch": error("The output file holds another state", () => [
    "The output file holds a state of another lineage, which writing would replace.",
    "Choose another path, or move that file away first.",
  ]),
  "state-locked": error("Terraform has locked the state", (holder: string) => [
    `The state is locked by ${holder}.`,
    "Wait for that run to end. If it is gone and the lock is stale, add --force.",
  ]),
  "state-changed": error("The file changed during the run", () => [
    "The file changed after it was read, so it is left as the other program wrote it.",
    "Run the command again once nothing else is using the state.",
  ]),
  "file-skipped": note("A search found a backend pointer or an empty file", (what: string) => [
    `Skipped: this is ${what}, not a state.`,
    "If it should hold a state, look for a backup or in the backend.",
  ]),
  "no-states-found": warning("A search found no state", () => [
    "No state was found. Folders are searched for files named *.tfstate.",
    "Check the paths, and name any other file directly.",
  ]),
  "internal-error": error("A bug in tfstate-upgrade", (kind: string) => [
    `tfstate-upgrade failed with an unexpected ${kind}. This is a bug.`,
    "Please report it with the command that you ran, and without the state.",
  ]),
};
