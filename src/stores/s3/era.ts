import type { BackendSettings } from "../backend.js";

/** Terraform changed how it forms keys in 0.12, and again with its new SDK in 1.6. OpenTofu is like 1.6. */
export type Era = "0.11" | "0.12" | "1.6";

/** Since 0.12, a pointer lists every option that its Terraform knows, with null for those that are unset. */
export function eraOf(values: BackendSettings): Era {
  if (Object.hasOwn(values, "endpoints")) return "1.6";
  return Object.values(values).includes(null) ? "0.12" : "0.11";
}
