import type { Report } from "../run/results.js";
import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { hasErrors } from "../diagnostics/finding.js";
import { AS_FLAG, type OptionUse } from "../options/spelling.js";
import { findStates } from "../stores/file/find.js";
import type { Settings } from "../upgrade/settings/settings.js";
import { findIdleOptions, type IdleOptions } from "../upgrade/pipeline.js";
import { createProcessor, type Processed } from "./one-state.js";
import { isMany } from "./options.js";
import type { Flags } from "./program.js";
import type { Progress } from "./progress.js";

export function processAll(
  paths: readonly string[],
  flags: Flags,
  settings: Settings,
  progress: Progress,
): Report {
  const many = isMany(paths);
  const files = findStates(paths);
  const processOne = createProcessor(settings, many);
  const processEach = (mode: Flags): Report => {
    const processed = files.map((file, position) => {
      progress.show(mode.check ? "Checking" : "Upgrading", position + 1, files.length);
      return processOne(file, mode);
    });
    progress.clear();
    const diagnostics = many ? judgeRun(processed, settings) : [];
    return { version: 1, files: processed.map(({ report }) => report), diagnostics };
  };

  // A mistyped rename must not leave an estate half upgraded without it.
  if (flags.write && many && settings.renames.all.length + settings.providerChoices.length > 0) {
    const rehearsal = processEach({ ...flags, write: false, check: true });
    if (hasErrors(rehearsal.diagnostics)) return rehearsal;
  }
  return processEach(flags);
}

function judgeRun(processed: readonly Processed[], { strict }: Settings): Diagnostic[] {
  if (processed.every(({ report }) => report.status === "skipped")) {
    return [diagnose("no-states-found", ""), ...(strict ? [diagnose("strict-warnings", "")] : [])];
  }
  const idle = processed.flatMap((one) => one.idle ?? []);
  const everywhere = (kind: keyof IdleOptions): readonly OptionUse[] =>
    idle.reduce((common, one) => {
      const own = new Set(one[kind].map((use) => AS_FLAG(...use)));
      return common.filter((use) => own.has(AS_FLAG(...use)));
    }, idle[0]?.[kind] ?? []);
  return findIdleOptions({ unmatched: everywhere("unmatched"), unused: everywhere("unused") }).map((one) =>
    explain(one),
  );
}
