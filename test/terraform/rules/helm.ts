import type { Proof } from "./proof.js";

export const helm: Proof[] = [];
