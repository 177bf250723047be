import type { FileReport } from "../run/results.js";
import type { Target } from "../options/declarations.js";
import { counted, printable } from "../util/text.js";
import type { Style } from "./style.js";
import { describeChange } from "./text.js";

/** For a person at a terminal, after one state. */
export function formatSummary(
  { status, before, after, backup, diagnostics }: FileReport,
  style: Style,
): string {
  const tally = (["error", "warning", "note"] as const).flatMap((severity) => {
    const count = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
    return count > 0 ? counted(count, severity) : [];
  });
  const found = tally.length > 0 ? ` ${tally.join(", ")}.` : "";
  if (!before || !after) return `${style("red", "Failed.")}${found}\n`;
  const counts = `${describeChange(before, after)}, ${counted(after.dataObjects, "data source")}, ${counted(after.outputs, "output")}`;
  const kept = backup ? `The file that was there is now ${printable(backup)}\n` : "";
  return `${style("green", status === "current" ? "Already current:" : "Upgraded:")} ${counts}.${found}\n${kept}`;
}

export function formatNextStep(target: Target): string {
  return target === "1.x"
    ? "Next: run `terraform init` and `terraform plan`, or the same with tofu.\n"
    : "Next: this is for Terraform 0.12. For today's Terraform or OpenTofu, add --target 1.x.\n";
}
