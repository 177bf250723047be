import { INPUT_CODES } from "./codes/input.js";
import { MODERN_CODES } from "./codes/providers.js";
import { RUN_CODES } from "./codes/run.js";
import { STATE_CODES } from "./codes/state.js";

/** Every diagnostic. The details that an entry takes are names, counts and flags, never values from a state. */
export const CODES = { ...INPUT_CODES, ...STATE_CODES, ...MODERN_CODES, ...RUN_CODES };

export type Code = keyof typeof CODES;
