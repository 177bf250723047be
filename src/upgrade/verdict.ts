import { explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { finding, hasErrors, type Finding } from "../diagnostics/finding.js";
import type { Settings } from "./settings/settings.js";

/** Words the findings, and adds the error that makes warnings fail a strict run. */
export function judge(findings: readonly Finding[], { strict, spelling }: Settings): Diagnostic[] {
  const diagnostics = findings.map((one) => explain(one, spelling));
  const failsOnWarning =
    strict && !hasErrors(diagnostics) && diagnostics.some(({ severity }) => severity === "warning");
  return failsOnWarning ? [...diagnostics, explain(finding("strict-warnings", ""), spelling)] : diagnostics;
}
