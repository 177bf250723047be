import { error, note, RESTORE, warning } from "../entry.js";

const GIVE_STATE = "Give the state itself: terraform.tfstate, or the file that your backend stores.";

export const INPUT_CODES = {
  "empty-input": error("The input is empty, perhaps after `in > in`", () => [
    "The input is empty. A shell empties a file before the command starts, so `tfstate-upgrade in > in` ends like this.",
    "Restore the state from a backup, and use --write to upgrade a file in place.",
  ]),
  "input-too-large": error("The input is past a [limit](limits.md)", (limit: string) => [
    `The input is past the limit of ${limit}.`,
    "Check that this is the right file. Split a state of this size with `terraform state mv` first.",
  ]),
  "result-too-large": error("The upgraded state would be past a [limit](limits.md)", (limit: string) => [
    `The upgraded state would be past the limit of ${limit}, so it could not be read again. Nothing is written.`,
    "Split the state with `terraform state mv` first, under the Terraform that wrote it.",
  ]),
  "nesting-too-deep": error("JSON or modules are nested past the limit", (limit: number) => [
    `This is nested more than ${String(limit)} levels deep, which no real state is.`,
    RESTORE,
  ]),
  "invalid-encoding": error(
    "The input is neither UTF-8 nor UTF-16 with a byte-order mark, or holds half a character",
    (cause: string) => [
      `The input is not valid text: ${cause}.`,
      "Save it again as UTF-8, from the encoding that it really has, or restore it from a backup.",
    ],
  ),
  "invalid-json": error("The JSON has a syntax error", () => ["The input is not valid JSON here.", RESTORE]),
  "truncated-json": error("The JSON is cut off", () => [
    "The JSON is cut off: it ends too early, as after an interrupted write or download.",
    "Download it again, or restore it from a backup or from your backend's history.",
  ]),
  "merge-conflict": error("The file holds git conflict markers", () => [
    "The file holds git conflict markers.",
    "Take one side whole (`git checkout --ours` or `--theirs`), then import what only the other side had.",
  ]),
  "duplicate-key": error(
    "An object has one key twice, or one field in two letter cases",
    (key: string | undefined, position: string) => [
      `${key === undefined ? "A key" : `The key "${key}"`} appears twice in one object, again at ${position}. Terraform would lose one without a word.`,
      "Remove or rename the wrong one.",
    ],
  ),
  "gzip-input": error("The input is compressed", () => [
    "The input is compressed with gzip.",
    "Unpack it first: `gzip -dc FILE | tfstate-upgrade`.",
  ]),
  "plan-file": error("The input is a plan", (kind: string) => [
    `The input is ${kind}, not a state.`,
    GIVE_STATE,
  ]),
  "show-json": error("The input is the output of `terraform show -json`", () => [
    "The input is the output of `terraform show -json`, which lacks parts of a state and can't be turned back into one.",
    GIVE_STATE,
  ]),
  "encrypted-state": error("The input is an encrypted OpenTofu state", () => [
    "The input is an encrypted OpenTofu state.",
    "OpenTofu wrote it, so it is in format 4 already. To check it, pipe in `tofu state pull`, which decrypts it.",
  ]),
  "encrypted-file": error(
    "The input is encrypted with age, SOPS, PGP or git-crypt",
    (tool: string, command: string) => [
      `The input is encrypted with ${tool}.`,
      `Decrypt it first: ${command}.`,
    ],
  ),
  "lfs-pointer": error("The input is a Git LFS pointer", () => [
    "The input is a Git LFS pointer, which stands in for a file that has not been fetched.",
    "Run `git lfs pull` in its repository.",
  ]),
  "consul-chunks": error("The input is the list of a state's chunks in Consul", () => [
    "The input is a Consul chunk list: it only names the keys that hold the pieces of a large state.",
    "Pipe in `terraform state pull`, which joins them.",
  ]),
  "binary-state": error("The input is in the binary format 0", () => [
    "The input is in the binary state format 0.",
    "Run `terraform refresh` with Terraform 0.6.16 to turn it into JSON, then upgrade that.",
  ]),
  "unsupported-format": error("The format is not 1 to 4", (version: string) => [
    `The state has format version ${version}; formats 1 to 4 are known.`,
    "Use the program that wrote it, or a newer tfstate-upgrade.",
  ]),
  "not-a-state": error("The JSON is something else", (cause: string) => [
    `The input is JSON but not a Terraform state: ${cause}.`,
    GIVE_STATE,
  ]),
  "backend-pointer": error("The file only says which backend holds the state", (type: string) => [
    `This is a backend pointer, not a state: it only records that the state is in the ${type} backend. Converting it would break \`terraform init\`.`,
    "Run `tfstate-upgrade --backend --check FOLDER` on the working folder, the one that holds .terraform, then the same with --write.",
  ]),
  "invalid-field": error("A field has the wrong kind of value", (expected: string) => [
    `This must be ${expected}.`,
    RESTORE,
  ]),
  "unknown-field": warning(
    "A legacy state has a field that its format doesn't, and it is left out",
    (field: string, format: number) => [
      `Format ${String(format)} has no field ${field}, so it is left out, as Terraform leaves it out.`,
      "Correct its name if it is a misspelling.",
    ],
  ),
  "unknown-field-with-objects": error(
    "Such a field seems to hold objects",
    (field: string, format: number) => [
      `Format ${String(format)} has no field ${field}, yet it seems to hold objects, which Terraform would lose.`,
      "Correct the field's name or the state's \"version\", or remove the field if it holds nothing that you own.",
    ],
  ),
  "backend-dropped": note("A `backend` or `remote` block is left out", (type: string) => [
    `The settings of the ${type} backend are dropped, as format 4 has no place for them.`,
    "Keep the backend block in your configuration and run `terraform init`." +
      (type === "azurerm" || type === "azure"
        ? " The azurerm backend has moved from Azure AD Graph to Microsoft Graph: on Terraform 1.1, set use_microsoft_graph = true and run `terraform init -reconfigure`; from 1.2 on that is the default."
        : ""),
  ]),
};
