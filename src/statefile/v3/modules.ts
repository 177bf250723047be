import { MAX_MODULE_DEPTH, moduleFromNames, type ModuleAddress } from "../../model/address/module.js";
import { finding, type Finding } from "../../diagnostics/finding.js";
import { formatPath } from "../../json/value.js";
import type { ModuleV3 } from "./schema.js";

export interface LegacyModule {
  readonly address: ModuleAddress;
  /** Its entries in `modules`, with their positions there. A merge can leave more than one. */
  readonly listings: { readonly position: number; readonly module: ModuleV3 }[];
}

export function groupModules(modules: readonly (ModuleV3 | null)[], findings: Finding[]): LegacyModule[] {
  const byPath = new Map<string, LegacyModule>();
  modules.forEach((module, position) => {
    if (!module) {
      findings.push(finding("null-entry", formatPath(["modules", position]), "module"));
      return;
    }
    const [root, ...names] = (module.path ?? []).map((name) => name ?? "");
    if (root !== "root") {
      findings.push(finding("invalid-module-path", formatPath(["modules", position, "path"])));
      return;
    }
    if (names.length > MAX_MODULE_DEPTH) {
      findings.push(finding("nesting-too-deep", formatPath(["modules", position, "path"]), MAX_MODULE_DEPTH));
      return;
    }
    const path = JSON.stringify(names);
    const known = byPath.get(path);
    if (known) {
      findings.push(finding("duplicate-module", known.address.text || formatPath(["modules", position])));
      known.listings.push({ position, module });
    } else byPath.set(path, { address: moduleFromNames(names), listings: [{ position, module }] });
  });
  return [...byPath.values()];
}
