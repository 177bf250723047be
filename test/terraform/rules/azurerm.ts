import { argumentProofs } from "./azurerm/arguments.js";
import { readingProofs } from "./azurerm/reading.js";
import { retypeProofs } from "./azurerm/retypes.js";
import type { Proof } from "./proof.js";

export const azurerm: Proof[] = [...readingProofs, ...argumentProofs, ...retypeProofs];
