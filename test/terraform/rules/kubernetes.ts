import type { Proof } from "./proof.js";

export const kubernetes: Proof[] = [];
