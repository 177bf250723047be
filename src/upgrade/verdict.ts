import { accept, isOpenWarning } from "../diagnostics/allowances.js";
import { explain, explainAll, type Diagnostic } from "../diagnostics/diagnostic.js";
import { finding, hasErrors, type Finding } from "../diagnostics/finding.js";
import type { Settings } from "./settings/settings.js";

/** Words the findings, marks those that the user accepts, and adds the error that fails a strict run on the others. */
export function judge(
  findings: readonly Finding[],
  { strict, allowances, spelling }: Settings,
): readonly Diagnostic[] {
  const diagnostics = accept(explainAll(findings, spelling), allowances);
  const failsOnWarning = strict && !hasErrors(diagnostics) && diagnostics.some(isOpenWarning);
  return failsOnWarning ? [...diagnostics, explain(finding("strict-warnings", ""), spelling)] : diagnostics;
}
