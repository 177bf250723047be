import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { findStates, isFolder, kindOf } from "../stores/file/find.js";
import { readInput, STANDARD_STREAM } from "../stores/file/read.js";
import { createFileStore } from "../stores/file/store.js";
import { findWorkingFolder, holdsConfiguration, workspaceOf } from "../stores/file/working-folder.js";
import { createStreamStore } from "../stores/streams/store.js";
import { explainFailure, Refusal } from "../system/errors.js";
import { memoize } from "../util/collections.js";
import type { Place, RunOptions } from "./run.js";

export function isMany(paths: readonly string[]): boolean {
  return paths.length > 1 || paths.some(isFolder);
}

/** The local states among the paths, in order. A stream is read at once, while a signal can still end the wait. */
export function findLocalPlaces(paths: readonly string[], options: RunOptions): Place[] {
  const isConfigured = memoize(holdsConfiguration);
  const replaces = options.write ?? options.restore;
  return findStates(paths).map(({ path, isNamed, failure }) => {
    if (failure) return failedPlace(path, failure);
    const folder = (): string | undefined =>
      path === STANDARD_STREAM ? undefined : findWorkingFolder(path, isConfigured);
    const place = { ...filePlace(path, options), isNamed, folder };
    if (!isNamed || replaces || kindOf(path) !== "stream") return place;
    try {
      const store = createStreamStore(path, readInput(path));
      return { ...place, kind: "stream", open: () => store };
    } catch (error) {
      return failedPlace(path, explainFailure(error));
    }
  });
}

export function filePlace(path: string, { force = false, output }: RunOptions): Place {
  return {
    name: path,
    kind: "file",
    isNamed: false,
    open: (warn) => createFileStore(path, { force, isPrivate: path === output, warn }),
    folder: () => undefined,
    workspace: workspaceOf(path),
    backupsAt: path,
  };
}

/** Something that may hide states, and so is reported as a state that failed. */
export function failedPlace(name: string, failure: Diagnostic): Place {
  const open = (): never => {
    throw new Refusal(failure);
  };
  return { ...filePlace(name, {}), open, workspace: undefined, isFailure: true };
}
