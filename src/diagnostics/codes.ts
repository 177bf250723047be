import { BACKEND_CODES } from "./codes/backends.js";
import { INPUT_CODES } from "./codes/input.js";
import { OPTION_CODES } from "./codes/options.js";
import { PROVIDER_CODES } from "./codes/providers.js";
import { RUN_CODES } from "./codes/run.js";
import { STATE_CODES } from "./codes/state.js";
import { VERIFY_CODES } from "./codes/verify.js";
import type { Entry } from "./entry.js";

/** Every diagnostic. The details that an entry takes are names, counts and flags, never values from a state. */
export const CODES = {
  ...INPUT_CODES,
  ...STATE_CODES,
  ...PROVIDER_CODES,
  ...OPTION_CODES,
  ...RUN_CODES,
  ...BACKEND_CODES,
  ...VERIFY_CODES,
};

/** The same by their headings in the reference page. */
export const CODE_GROUPS: Readonly<
  Record<string, Readonly<Record<string, Pick<Entry<never>, "severity" | "meaning">>>>
> = {
  "Reading the input": INPUT_CODES,
  "Converting the state": STATE_CODES,
  "The 1.x target": PROVIDER_CODES,
  Options: OPTION_CODES,
  "Files and locks": RUN_CODES,
  Backends: BACKEND_CODES,
  Verifying: VERIFY_CODES,
};

export type Code = keyof typeof CODES;
