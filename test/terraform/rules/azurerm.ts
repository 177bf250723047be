import type { Proof } from "./proof.js";

export const azurerm: Proof[] = [];
