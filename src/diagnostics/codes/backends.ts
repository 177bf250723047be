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
  "unlock-failed": error("Our lock may still be held", (cause: string, command: string) => [
    `The lock could not be released: ${cause}.`,
    `Release it in the working folder with ${command}`,
  ]),
};
