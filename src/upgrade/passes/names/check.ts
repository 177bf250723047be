import { finding, type Finding } from "../../../diagnostics/finding.js";
import type { State } from "../../../model/state.js";
import { formatName } from "../../../model/names/name.js";
import { mention } from "../../../options/spelling.js";
import { renameOption } from "../../settings/names.js";
import { findValidNames } from "./valid-names.js";

/** Terraform 0.12 loads a state with invalid names of resources and outputs, but not of modules or providers. */
export function checkNames(state: State, allMustBeValid: boolean): Finding[] {
  return findValidNames(state).map((rename) => {
    const { kind, parts } = rename.from;
    const address = formatName(rename.from);
    const flag = mention(...renameOption(rename));
    if (kind === "provider" && parts.some((part) => part.includes("${"))) {
      return finding("interpolated-alias", address, flag);
    }
    const isFatal = allMustBeValid || kind === "module" || kind === "provider";
    return finding(
      isFatal ? "invalid-name" : "unusable-name",
      address,
      kind === "data" ? "data source" : kind,
      flag,
    );
  });
}
