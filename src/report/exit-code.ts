import type { Report } from "../run/results.js";
import { hasErrors } from "../diagnostics/finding.js";

/** Like `terraform plan -detailed-exitcode`: 1 for any failure, otherwise 2 if a state would change. */
export function exitCode({ files, diagnostics }: Report): 0 | 1 | 2 {
  if (hasErrors(diagnostics) || files.some(({ status }) => status === "failed")) return 1;
  return files.some(({ status }) => status === "outdated") ? 2 : 0;
}
