import { error } from "../entry.js";

export const VERIFY_CODES = {
  "verify-failed": error("Terraform could not plan the upgraded state", (step: string, log: string) => [
    `\`${step}\` failed on the upgraded state.`,
    `Its log, which may hold secrets, is in ${log}`,
  ]),
};
