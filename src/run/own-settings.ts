import { explain } from "../diagnostics/diagnostic.js";
import { parseLockFile } from "../providers/lock-file.js";
import { readInput } from "../stores/file/read.js";
import { findLockFile } from "../stores/file/working-folder.js";
import type { Settings } from "../upgrade/settings/settings.js";
import { memoize } from "../util/collections.js";
import type { Run } from "./run.js";

/** At 1.x, each state is written for the providers that its own configuration has locked. */
export function createSettingsFinder(
  settings: Settings,
  configuration: string | undefined,
): Run["settingsFor"] {
  if (settings.target !== "1.x" || settings.providers.locked) return () => settings;
  const inFolder = memoize((folder: string | undefined) => {
    const path = folder === undefined ? undefined : findLockFile(folder);
    if (path === undefined) return settings;
    const { value: locked, findings } = parseLockFile(readInput(path, path), path);
    return locked
      ? { ...settings, providers: { ...settings.providers, locked } }
      : findings.map((one) => explain(one));
  });
  return (place) => inFolder(configuration ?? place.folder());
}
