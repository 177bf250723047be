import type { FileReport, FileStatus } from "../run/results.js";
import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import type { Outcome } from "../diagnostics/finding.js";
import type { FoundPath } from "../stores/file/find.js";
import { findLockFile } from "../stores/file/provider-lock.js";
import { readInput, STANDARD_STREAM, type FileContents } from "../stores/file/read.js";
import { saveAs, saveInPlace, saveToStandardOutput } from "../stores/file/save.js";
import { Refusal } from "../system/errors.js";
import { parseLockFile } from "../providers/lock-file.js";
import type { Settings } from "../upgrade/settings/settings.js";
import { prepareUpgrade, type IdleOptions, type Prepared, type Upgraded } from "../upgrade/pipeline.js";
import { memoize } from "../util/collections.js";
import type { Flags } from "./program.js";
import { tuneEngineFor } from "./tuning.js";

export interface Processed {
  readonly report: FileReport;
  readonly idle?: IdleOptions | undefined;
}

/** What a search may find under a state's name. Named by the user, each is an error. */
const NO_STATE: Partial<Record<Diagnostic["code"], string>> = {
  "backend-pointer": "a backend pointer",
  "empty-input": "an empty file",
};

export function explainFailure(error: unknown): Diagnostic {
  if (error instanceof Refusal) return error.diagnostic;
  // The message of an unexpected error may quote the state.
  return diagnose("internal-error", "", error instanceof Error ? error.name : "failure");
}

/** Makes the function that takes one file from reading to saving. A check and a write share all but the last step. */
export function createProcessor(
  settings: Settings,
  isOneOfMany: boolean,
): (file: FoundPath, flags: Flags) => Processed {
  const withLockFile = memoize((path: string | undefined): Outcome<Settings | undefined> => {
    if (path === undefined) return { value: settings, findings: [] };
    const { value: locked, findings } = parseLockFile(readInput(path, path).bytes, path);
    return { value: locked && { ...settings, providers: { ...settings.providers, locked } }, findings };
  });
  const seeksLockFile = settings.target === "1.x" && !settings.providers.locked;

  return ({ path, isNamed, failure }, flags) => {
    let prepared: Prepared = { diagnostics: failure ? [failure] : [] };
    const report = (status: FileStatus, rest: Partial<FileReport> = {}): Processed => {
      const { before = null, diagnostics, idle } = prepared;
      return {
        report: { path, status, before, after: null, backup: null, changes: [], diagnostics, ...rest },
        idle,
      };
    };
    if (failure) return report("failed");

    try {
      const input = readInput(path);
      tuneEngineFor(input.bytes.length);
      const own = withLockFile(seeksLockFile ? findLockFile(path) : undefined);
      prepared = own.value
        ? prepareUpgrade(input.bytes, own.value, isOneOfMany)
        : { diagnostics: own.findings.map((one) => explain(one)) };
      const { result, diagnostics } = prepared;
      if (!result) {
        const what = isNamed ? undefined : diagnostics.map(({ code }) => NO_STATE[code]).find(Boolean);
        if (what === undefined) return report("failed");
        return {
          report: report("skipped", { before: null, diagnostics: [diagnose("file-skipped", "", what)] })
            .report,
        };
      }
      const backup = save(path, input, result, flags) ?? null;
      return report(result.changed ? (flags.check ? "outdated" : "upgraded") : "current", {
        after: result.after,
        backup,
        changes: result.changes,
      });
    } catch (error) {
      return report("failed", { diagnostics: [...prepared.diagnostics, explainFailure(error)] });
    }
  };
}

function save(path: string, input: FileContents, result: Upgraded, flags: Flags): string | undefined {
  const { check, write, output = STANDARD_STREAM, force = false } = flags;
  if (write) return saveInPlace(path, input, result, force);
  if (output !== STANDARD_STREAM) return saveAs(output, input, result, force);
  if (!check) saveToStandardOutput(input, result);
  return undefined;
}
