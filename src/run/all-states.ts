import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { hasErrors } from "../diagnostics/finding.js";
import { AS_FLAG, type OptionUse } from "../options/spelling.js";
import type { Backups } from "../stores/file/backups.js";
import { findIdleOptions, type IdleOptions } from "../upgrade/idle-options.js";
import type { Settings } from "../upgrade/settings/settings.js";
import type { Verifier } from "../verify/verifier.js";
import { groupBy } from "../util/collections.js";
import { counted } from "../util/text.js";
import { processState } from "./one-state.js";
import { createSettingsFinder } from "./own-settings.js";
import { findLocalPlaces, isMany } from "./places.js";
import type { Report } from "./results.js";
import {
  BACKEND_STATES_AT_A_TIME,
  writesToStandardOutput,
  type Draft,
  type Place,
  type Run,
  type RunOptions,
} from "./run.js";

/** What a run needs of the process that it is in. */
export interface Host {
  /** From this call on, a signal no longer ends the process, but aborts what is given back. */
  readonly catchSignals: () => AbortSignal;
  readonly onProgress: (activity: string) => void;
}

/** Takes every state at the paths through the run. It rejects only before anything has been written. */
export async function processAll(
  paths: readonly string[],
  options: RunOptions,
  settings: Settings,
  host: Host,
): Promise<Report> {
  let places = findLocalPlaces(paths, options);
  const signal = options.verify || !writesToStandardOutput(options) ? host.catchSignals() : undefined;
  const onProgress: Run["onProgress"] = (name, activity) => {
    host.onProgress(`${activity}: ${name}`);
  };
  let verifier: Verifier | undefined;
  let backups: Promise<Backups> | undefined;
  const failures: Diagnostic[] = [];
  const run: Run = {
    options,
    settingsFor: createSettingsFinder(settings, options.config),
    isMany: isMany(paths),
    signal,
    verifier: undefined,
    backups: () => (backups ??= import("../stores/file/backups.js").then(({ Backups }) => new Backups())),
    onProgress,
    fail: (diagnostic) => failures.push(diagnostic),
  };
  const pass = async (changes: Partial<Run>): Promise<Report> => {
    const drafts = await processEach(places, { ...run, ...changes }, host);
    const verdict = signal?.aborted
      ? [interruption(signal, counted(places.length - drafts.length, "state"))]
      : judgeRun(drafts, run, settings);
    const files = drafts.map(({ report }) => report);
    return { version: 1, files, diagnostics: [...failures, ...verdict] };
  };

  try {
    if (options.backend) {
      host.onProgress("Listing the workspaces");
      places = await (await import("./backend-places.js")).findBackendPlaces(paths, places, options, signal);
    }
    if (options.verify && signal) {
      const { openVerifier } = await import("../verify/verifier.js");
      verifier = await openVerifier({ program: options.terraform, signal, onProgress });
    }
    // A mistyped option must not leave an estate half upgraded without it.
    if (options.write && run.isMany && mustMatch(settings)) {
      const rehearsal = await pass({ options: { check: true } });
      if (hasErrors(rehearsal.diagnostics)) return rehearsal;
    }
    return await pass({ verifier });
  } catch (error) {
    if (!signal?.aborted || error !== signal.reason) throw error;
    return { version: 1, files: [], diagnostics: [interruption(signal, "every state")] };
  } finally {
    await verifier?.close();
  }
}

function mustMatch({ renames, providerChoices, retypes }: Settings): boolean {
  return renames.all.length + providerChoices.length + retypes.size > 0;
}

/** The results in the order of the places, without those that a signal left undone. */
async function processEach(places: readonly Place[], run: Run, host: Host): Promise<Draft[]> {
  const activity = run.options.check ? "Checking" : run.options.restore ? "Restoring" : "Upgrading";
  const drafts = new Map<Place, Draft | undefined>();
  const handle = async (place: Place): Promise<void> => {
    if (run.signal?.aborted) return;
    if (places.length > 1) {
      host.onProgress(`${activity} ${String(drafts.size + 1)} of ${String(places.length)}`);
    }
    drafts.set(place, await processState(place, run));
    // Work on files never waits, and Node only hears a signal between turns of its event loop.
    if (run.signal) await new Promise(setImmediate);
  };
  for (const place of places) if (place.kind !== "backend") await handle(place);
  const inBackends = places.filter(({ kind }) => kind === "backend");
  // Plans run one at a time, and the workspaces of a folder share much of the work. No state waits for one under a lock.
  const inTurn = [...groupBy(inBackends, (place) => place.folder()).values()].flat();
  if (inTurn.length > 0) {
    const { default: pMap } = await import("p-map");
    await pMap(inTurn, handle, { concurrency: run.verifier ? 1 : BACKEND_STATES_AT_A_TIME });
  }
  return places.flatMap((place) => drafts.get(place) ?? []);
}

function interruption(signal: AbortSignal, left: string): Diagnostic {
  return diagnose("interrupted", "", String(signal.reason), left);
}

function judgeRun(drafts: readonly Draft[], { isMany, options }: Run, { strict }: Settings): Diagnostic[] {
  if (!isMany) return [];
  if (drafts.every(({ report }) => report.status === "skipped")) {
    if (options.restore) return [diagnose("no-backup", "")];
    return [diagnose("no-states-found", ""), ...(strict ? [diagnose("strict-warnings", "")] : [])];
  }
  const idle = drafts.flatMap((one) => one.idle ?? []);
  const everywhere = (kind: keyof IdleOptions): readonly OptionUse[] =>
    idle.reduce((common, one) => {
      const own = new Set(one[kind].map((use) => AS_FLAG(...use)));
      return common.filter((use) => own.has(AS_FLAG(...use)));
    }, idle[0]?.[kind] ?? []);
  return findIdleOptions({ unmatched: everywhere("unmatched"), unused: everywhere("unused") }).map((one) =>
    explain(one),
  );
}
