import type { Proof } from "./proof.js";

export const azuread: Proof[] = [];
