import type { Proof } from "../proof.js";

export const V1 = { release: "1.44.0" };
export const V2 = { release: "2.99.0" };
export const blocks = (from) => ({ ...from, variant: "blocks" });
export const full = (from) => ({ ...from, variant: "full" });

/** Makes the proofs of the rules whose ids end alike. Types are named without the provider. */
export const proofsOf =
  (suffix) =>
  (name, harm, detail, rest = {}): Proof => ({
    rule: `azurerm-${name.replaceAll("_", "-")}-${suffix}`,
    madeUp: V1,
    harm,
    detail,
    ...rest,
  });
