import type { Proof } from "./proof.js";

export const docker: Proof[] = [];
