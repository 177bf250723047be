import { error } from "../entry.js";

export const BACKEND_CODES = {
  "backend-failed": error(
    "A backend refused a request, or didn't answer",
    (action: string, cause: string, remedy: string) => [`Can't ${action}: ${cause}.`, `${remedy}.`],
  ),
  "pointer-damaged": error("The record of the backend that `init` left can't be understood", () => [
    "This record of the folder's backend is damaged.",
    "Delete it, and run `terraform init` again.",
  ]),
  "unsupported-backend": error("`--backend` doesn't reach this kind of backend", (type: string) => [
    `The ${type} backend is not supported.`,
    "Take the manual way in docs/backends.md.",
  ]),
  "unsupported-backend-setting": error(
    "A backend setting is missing, malformed or not implemented",
    (name: string, cause: string) => [
      `The backend setting ${name} ${cause}.`,
      "Change it and run `terraform init -reconfigure`, or take the manual way in docs/backends.md.",
    ],
  ),
  "wrong-account": error(
    "The AWS credentials belong to an account that the backend rules out",
    (setting: string) => [
      `The credentials belong to an AWS account that ${setting} rules out.`,
      "Use the credentials that you use for Terraform in this folder.",
    ],
  ),
  "digest-mismatch": error("The state in S3 doesn't match its digest in DynamoDB", (item: string) => [
    `The stored state doesn't match the digest in the DynamoDB item ${item}, so Terraform refuses it too.`,
    "Try again in a minute. If it persists, make sure that the object is the latest state, and then delete that item.",
  ]),
  "unlock-failed": error("Our lock may still be held", (cause: string, command: string) => [
    `The lock could not be released: ${cause}.`,
    `Release it in the working folder with ${command}`,
  ]),
};
