import { diagnose, type Diagnostic } from "../../../diagnostics/diagnostic.js";
import type { State } from "../../../model/state.js";
import { formatName } from "../../../model/names/name.js";
import { formatRename } from "../../settings/names.js";
import { findRepairs } from "./valid-names.js";

/** Terraform 0.12 loads a state with invalid names of resources and outputs, but not of modules or providers. */
export function checkNames(state: State, allMustBeValid: boolean): Diagnostic[] {
  return findRepairs(state).map((repair) => {
    const { kind, parts } = repair.from;
    const address = formatName(repair.from);
    const flag = formatRename(repair);
    if (kind === "provider" && parts.some((part) => part.includes("${"))) {
      return diagnose("interpolated-alias", address, flag);
    }
    const isFatal = allMustBeValid || kind === "module" || kind === "provider";
    return diagnose(
      isFatal ? "invalid-name" : "unusable-name",
      address,
      kind === "data" ? "data source" : kind,
      flag,
    );
  });
}
