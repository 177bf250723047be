import { error } from "../entry.js";

/** The errors that `--allow` can accept. A plan that failed, or never ran, is not among them. */
export const PLAN_FINDINGS: readonly string[] = [
  "verify-create",
  "verify-replace",
  "verify-destroy",
  "verify-forget",
];

export const VERIFY_CODES = {
  "verify-no-program": error("Neither Terraform nor OpenTofu can be started", (tried: string) => [
    `Can't start ${tried}.`,
    "Install Terraform or OpenTofu, or name the program with --terraform.",
  ]),
  "verify-failed": error("Terraform could not plan the upgraded state", (step: string, log: string) => [
    `\`${step}\` failed on the upgraded state.`,
    `Its log, which may hold secrets, is in ${log}`,
  ]),
};
