import { accept, isOpenWarning } from "../diagnostics/allowances.js";
import { explain, explainAll, explainOmission, type Diagnostic } from "../diagnostics/diagnostic.js";
import { finding, hasErrors } from "../diagnostics/finding.js";
import type { Journal } from "./journal.js";
import type { Settings } from "./settings/settings.js";

/** Words the findings, marks those that the user accepts, and adds the error that fails a strict run on the others. */
export function judge(journal: Journal, { strict, allowances, spelling }: Settings): readonly Diagnostic[] {
  const worded = explainAll(journal.findings, spelling).concat(journal.omissions().map(explainOmission));
  const diagnostics = accept(worded, allowances);
  const failsOnWarning = strict && !hasErrors(diagnostics) && diagnostics.some(isOpenWarning);
  return failsOnWarning ? [...diagnostics, explain(finding("strict-warnings", ""), spelling)] : diagnostics;
}
