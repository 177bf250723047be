import { constants } from "node:buffer";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { accept } from "../diagnostics/allowances.js";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { gather } from "../util/chunks.js";
import { hasNestedPath, typeFinder } from "./attributes.js";
import type { Candidate } from "./candidate.js";
import { explainStep, type Failure } from "./failures.js";
import { findingsOf } from "./findings.js";
import { History } from "./history.js";
import { initialize } from "./install.js";
import { parsePlan, type Plan } from "./plan.js";
import { readRelease, showTakesVariables } from "./program.js";
import { relocate } from "./relocate.js";
import type { Terraform } from "./terraform.js";
import type { Option, UserOptions } from "./user-options.js";

/** A path that one resource hands on to the next shows up one plan later. */
const MOST_PLANS = 5;

export interface Trial {
  readonly candidate: Candidate;
  readonly terraform: Terraform;
  readonly options: UserOptions;
  readonly providerCache: string;
  readonly onProgress: (activity: string) => void;
}

/** Plans one state in the working copy, and says what came of it. */
export async function runTrial(trial: Trial): Promise<readonly Diagnostic[]> {
  const { candidate, terraform, options, onProgress } = trial;
  const { copy, workspace } = terraform;
  // A version manager chooses the release by the folder, so it is asked here and not once for all.
  const release = readRelease((await terraform.run(["version"])).stdout.toString());
  if (!release) return [diagnose("verify-unknown-program", "")];

  const state = gather(candidate.content);
  const history = new History(candidate, state);
  const explain = (failure: Failure): Diagnostic[] =>
    explainStep(failure, history, (path) => existsSync(resolve(copy.folder, path)));
  await copy.putState(workspace, state);
  onProgress("installing modules and providers");
  const initialized = await initialize(terraform, options.init, trial.providerCache);
  if (initialized.status !== 0) return explain({ step: "init", ...initialized });
  await copy.afterInit();

  onProgress(`planning with ${release.product} ${release.version}`);
  const variables = showTakesVariables(release)
    ? options.plan.filter(({ name }) => name.startsWith("var"))
    : [];
  const plan = await planAsInOriginal(trial, state, variables);
  if (!plan) return [diagnose("verify-unreadable-plan", "")];
  if ("step" in plan) return explain(plan);

  const schemas = plan.resource_changes.some(hasNestedPath)
    ? jsonLine((await terraform.run(["providers schema", "-json"], variables)).stdout)
    : "";
  const findings = accept(findingsOf(plan, history, typeFinder(schemas)), candidate.allowances);
  if (findings.some(({ severity }) => severity === "error")) {
    // This puts the plan into the log, as people read it.
    await terraform.run(["show", "-no-color", copy.planFile], variables);
    return findings;
  }
  const hasAccepted = findings.some(({ accepted }) => accepted);
  return [...findings, diagnose("verify-passed", "", `${release.product} ${release.version}`, hasAccepted)];
}

/** The plan as it would be in the user's own folder. */
async function planAsInOriginal(
  { terraform, options }: Trial,
  original: Buffer,
  variables: readonly Option[],
): Promise<Plan | Failure | undefined> {
  const { copy, workspace } = terraform;
  let state: Buffer | string = original;
  for (let count = 1; ; count++) {
    const planned = await terraform.run(
      ["plan", "-input=false", "-lock=false", "-no-color", "-json", `-out=${copy.planFile}`],
      options.plan,
    );
    if (planned.status !== 0) return { step: "plan", ...planned };
    const shown = await terraform.run(["show", "-no-color", "-json", copy.planFile], variables);
    if (shown.status !== 0) return { step: "show", ...shown };

    const plan = parsePlan(jsonLine(shown.stdout));
    const relocated: string | undefined = plan && relocate(state, plan, copy.mirror.root);
    if (relocated === undefined || count === MOST_PLANS) return plan;
    state = relocated;
    await copy.putState(workspace, state);
  }
}

/** The one line of JSON that Terraform printed. A wrapper around the program may have printed others. */
function jsonLine(output: Buffer): string {
  return /^\{"format_version".*/m.exec(output.toString("utf8", 0, constants.MAX_STRING_LENGTH))?.[0] ?? "";
}
