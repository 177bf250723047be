import { error, note, warning } from "../entry.js";

const REMEDY_BY_ERROR: Partial<Record<string, string>> = {
  ENOSPC: "Free some space",
  EFBIG: "Raise the limit on the size of files",
  EACCES: "Get write access to the file and its folder",
  EROFS: "Mount the file system for writing",
  EBUSY: "If the file is mounted by itself, mount its folder instead",
  EPIPE: "Keep the reading program open",
};

export const RUN_CODES = {
  "read-failed": error("A file or folder can't be read", (cause: string) => [
    `Can't read it: ${cause}.`,
    "Check the path and its permissions.",
  ]),
  "write-failed": error("A file or standard output can't be written", (cause: string, code?: string) => [
    `Can't write it: ${cause}.`,
    `${REMEDY_BY_ERROR[code ?? ""] ?? "Check the path"}, then run the command again.`,
  ]),
  "write-unconfirmed": error("A state doesn't read back as it was written", (cause: string) => [
    `The state may have been written, but ${cause}.`,
    "Look at it with --check before you run Terraform. The backup holds what it was before.",
  ]),
  "not-the-owner": error("The state belongs to another user", (owner: number) => [
    `The file belongs to the user ${String(owner)}, and a file that you write in its place would not.`,
    "Run the command as that user, or as root.",
  ]),
  "access-narrowed": warning("The new file can't have the access of the old one", (cause: string) => [
    `Fewer people may be able to use the state than before, since ${cause}.`,
    "Nobody has gained access. Give it again to those who need it.",
  ]),
  "output-is-input": error("The output is the input file", () => [
    "The output is the input file itself.",
    "Use --write to upgrade a file in place.",
  ]),
  "lineage-mismatch": error("The output file holds another state", () => [
    "The output file holds a state of another lineage, which writing would replace.",
    "Choose another path, or move that file away first.",
  ]),
  "output-is-newer": error("The output file holds a later form of the state", (cause: string) => [
    `The output file holds changes that the input lacks, which writing would lose: ${cause}.`,
    "Upgrade that file instead, choose another path, or move it away first.",
  ]),
  "state-locked": error("Another run has locked the state", (holder: string, remedy: string) => [
    `The state is locked by ${holder}.`,
    `Wait for that run to end, or add --lock-timeout. ${remedy}.`,
  ]),
  "lock-unavailable": error("Terraform's lock can't be taken on this file", (cause: string) => [
    `Can't lock the state, as ${cause}.`,
    "Make sure that no Terraform uses the state, and add --force.",
  ]),
  "state-hard-linked": error("A state with other hard links may be open in another program", () => [
    "The file has other hard links and may be open in another program, such as a waiting Terraform, which would go on with the old file.",
    "Let that program end. If there is none and the system can't tell, add --force.",
  ]),
  "state-changed": error("The state changed during the run", () => [
    "The state changed after it was read, so it is left as the other program wrote it.",
    "Run the command again once nothing else is using the state.",
  ]),
  "no-backup": error("There is no upgrade for `--restore` to undo", () => [
    "There is no backup from an upgrade to put back.",
    "Backups lie beside a file or, for a backend, in the working folder. Run the command where the upgrade ran, and with --backend if the upgrade had it.",
  ]),
  "restore-skipped": note("A state that `--restore` found has no backup", () => [
    "Skipped: there is no backup from an upgrade of this state.",
    "If it was upgraded, run the command where the upgrade ran.",
  ]),
  "written-since": error("The state has changed since its upgrade", (cause: string, backup: string) => [
    `The state has been written since its upgrade, and putting back the backup would lose that: ${cause}.`,
    `Keep the state as it is, or compare it with the backup yourself: ${backup}`,
  ]),
  "backup-changed": error("A backup is no longer as it was made", (backup: string) => [
    `The backup ${backup} no longer has the bytes that were saved in it.`,
    "Put an intact copy in its place.",
  ]),
  "unmatched-workspace": error("A `--workspace` names no workspace that was found", () => [
    "No backend that was found has this workspace, so nothing was done.",
    "Check its spelling against `terraform workspace list`.",
  ]),
  interrupted: error("A signal ended the run", (signal: string, left: string) => [
    `${signal} ended the run, with ${left} not handled. The report has all that was done.`,
    "Deal with its warnings first, as a state that is upgraded won't repeat them. Then run the command again.",
  ]),
  "out-of-memory": error("The system gave the run too little memory", () => [
    "There is not enough memory for this state.",
    "Raise the limit on memory, or use a larger machine.",
  ]),
  "file-skipped": note(
    "A search found a backend pointer, an empty file or an unused workspace",
    (what: string) => [
      `Skipped: this is ${what}, not a state.`,
      "If it should hold a state, look for a backup or in the backend.",
    ],
  ),
  "no-states-found": warning("A search found no state", () => [
    "No state was found. Folders are searched for files named *.tfstate.",
    "Check the paths, and name any other file directly. For states in a backend, run `terraform init` and add --backend.",
  ]),
  "internal-error": error("A bug in tfstate-upgrade", (kind: string) => [
    `tfstate-upgrade failed with an unexpected ${kind}. This is a bug.`,
    "Please report it with the command that you ran, and without the state.",
  ]),
};
