import { error, listedNote, note, planError } from "../entry.js";

const orElse = (causes: readonly string[], otherwise: string): string =>
  causes.length > 0 ? causes.join(" ") : otherwise;

export const VERIFY_CODES = {
  "verify-create": planError("The plan would create an object", (causes: readonly string[]) => [
    "The plan would create this object.",
    orElse(
      causes,
      "The state has none at this address: take it out of the configuration for now, or import it.",
    ),
  ]),
  "verify-replace": planError(
    "The plan would replace an object",
    (attributes: readonly string[], causes: readonly string[]) => [
      `The plan would replace this object${attributes.length > 0 ? `, because of ${attributes.join(", ")}` : ""}.`,
      orElse(causes, "Make the value in the configuration match the one in the state."),
    ],
  ),
  "verify-destroy": planError("The plan would destroy an object", (causes: readonly string[]) => [
    "The plan would destroy this object.",
    orElse(causes, "Check that the configuration declares it."),
  ]),
  "verify-forget": planError("The plan would drop an object from the state", (causes: readonly string[]) => [
    "The plan would drop this object from the state without destroying it.",
    orElse(causes, "Look for a removed block, or a lifecycle setting, that asks for this."),
  ]),
  "verify-failed": error(
    "Terraform could not plan the upgraded state",
    (step: string, causes: readonly string[]) => [
      `\`${step}\` failed.`,
      orElse(causes, "Its message may hold values, so it is only in the log."),
    ],
  ),
  "verify-provider-crashed": error("A provider crashed", (step: string) => [
    `A provider crashed during \`${step}\`.`,
    "The log has its stack trace. Try another release of the provider, and check that no rule is skipped.",
  ]),
  "verify-unreadable-plan": error("The plan is incomplete, or in an unknown form", () => [
    "The plan is incomplete, or in a form that is not known here, so it proves nothing.",
    "Try another release of the program with --terraform.",
  ]),
  "verify-no-program": error("Neither Terraform nor OpenTofu can be started", (tried: readonly string[]) => [
    `Can't start ${tried.join(" or ")}.`,
    "Install Terraform or OpenTofu, or name the program with --terraform.",
  ]),
  "verify-unknown-program": error("The program doesn't say that it is Terraform or OpenTofu", () => [
    "The program's `version` command names neither Terraform nor OpenTofu.",
    "Name one of the two with --terraform.",
  ]),
  "verify-old-program": error("The program is too old to verify with", (release: string, oldest: string) => [
    `The program is ${release}, and verifying takes ${oldest} or later.`,
    "Name the one that you are moving to with --terraform.",
  ]),
  "verify-no-configuration": error("The folder has no configuration", (folder: string) => [
    `There is no .tf or .tofu file in ${folder}.`,
    "Name the folder of the root module with --config.",
  ]),
  "verify-invalid-setting": error("`TF_CLI_ARGS` or the workspace's name is not valid", (cause: string) => [
    `${cause}.`,
    "Correct it, and run the command again.",
  ]),
  "verify-cannot-prepare": error("The private copy or the log can't be written", (cause: string) => [
    `Can't work in the temporary folder: ${cause}.`,
    "Free some space there, or name another with TMPDIR.",
  ]),
  "verify-passed": listedNote("The plan harms no object", (release: string, hasAccepted: boolean) => [
    `Planned with ${release}.`,
    `Nothing is created, replaced, destroyed or forgotten${hasAccepted ? ", but for what is accepted" : " unexpectedly"}.`,
  ]),
  "verify-update": listedNote("The plan would update an object in place", (attributes: readonly string[]) => [
    `The plan would update this object in place${attributes.length > 0 ? `: ${attributes.join(", ")}` : ""}.`,
    "Read the first plan before you apply it.",
  ]),
  "verify-output": listedNote("The plan would add, change or remove an output", (verb: string) => [
    `The plan would ${verb} this output.`,
    "Check whatever reads it.",
  ]),
  "verify-expected": listedNote(
    "A tainted object is replaced, or a deposed one destroyed",
    (kind: string) => [
      kind === "tainted"
        ? "The plan would replace this object, as it is tainted."
        : "The plan would destroy a deposed object here.",
      "The old state called for the same.",
    ],
  ),
  "verify-option-ignored": note("An option in `TF_CLI_ARGS` is left out", () => [
    "This option of Terraform's is left out.",
    "Only an ordinary plan of the whole state can verify it.",
  ]),
  "verify-log": listedNote("Names the log of a failed verification", (path: string) => [
    "Terraform's own messages are in a file that only you can read, as they may hold secrets:",
    path,
  ]),
};
