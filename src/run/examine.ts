import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { hasErrors } from "../diagnostics/finding.js";
import { Refusal } from "../system/errors.js";
import { tuneEngineFor } from "../system/tuning.js";
import { prepareUpgrade, type Upgraded } from "../upgrade/pipeline.js";
import type { Settings } from "../upgrade/settings/settings.js";
import type { Turn } from "./run.js";

/** A state that can be upgraded, and has not been written yet. */
export interface Examined {
  readonly original: Buffer;
  readonly result: Upgraded;
  readonly settings: Settings;
}

/** What a search may find under a state's name. Named by the user, each is an error. */
const NO_STATE: Partial<Record<Diagnostic["code"], string>> = {
  "backend-pointer": "a backend pointer",
  "empty-input": "an empty file",
};

export function missingFile(): Refusal {
  return new Refusal(diagnose("read-failed", "", "no such file or directory (ENOENT)"));
}

/** Upgrades the stored bytes in memory. Where that gives no result, the draft says why. */
export function examine({ run, place, draft }: Turn, original: Buffer | undefined): Examined | undefined {
  const skip = (what: string): void => {
    draft.set({ status: "skipped", before: null, diagnostics: [diagnose("file-skipped", "", what)] });
  };
  if (!original) {
    if (place.kind !== "backend") throw missingFile();
    skip("an unused workspace");
    return undefined;
  }
  const settings = run.settingsFor(place);
  if (!("target" in settings)) {
    draft.add(settings);
    return undefined;
  }

  tuneEngineFor(original.length);
  const { before = null, diagnostics, idle, result } = prepareUpgrade(original, settings, run.isMany);
  draft.set({ before, diagnostics });
  if (!result) {
    const what = place.isNamed ? undefined : diagnostics.map(({ code }) => NO_STATE[code]).find(Boolean);
    if (what === undefined) draft.idle = idle;
    else skip(what);
    return undefined;
  }
  draft.idle = idle;
  draft.set({ changes: result.changes, todo: run.options.needsChecklist ? result.checklist() : [] });
  return { original, result, settings };
}

/** Plans the result, if the run asks for that, and says whether it may be written. */
export async function verify({ run, place, draft }: Turn, { result, settings }: Examined): Promise<boolean> {
  if (!run.verifier) return true;
  const candidate = {
    name: place.name,
    content: result.write,
    folder: run.options.config ?? place.folder() ?? ".",
    workspace: place.workspace,
    changes: result.changes,
    diagnostics: draft.report.diagnostics,
    todo: draft.report.todo,
    skippedRules: [...settings.skippedRules],
    allowances: settings.allowances,
  };
  const found = await run.verifier.verify(candidate);
  draft.add(found);
  return !hasErrors(found);
}
