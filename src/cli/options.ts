import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import type { Outcome } from "../diagnostics/finding.js";
import { DECLARED_OPTIONS, type UpgradeOptions } from "../options/declarations.js";
import { AS_FLAG } from "../options/spelling.js";
import { isMany } from "../run/places.js";
import { takesMany } from "../run/run.js";
import { kindOf } from "../stores/file/find.js";
import { readInput, STANDARD_STREAM } from "../stores/file/read.js";
import { resolveSettings, type Settings } from "../upgrade/settings/settings.js";
import { ALL_FLAGS, type Flags } from "./flags.js";

/** The ways in which the paths and the flags can fail to fit together. */
export function checkUsage(paths: readonly string[], flags: Flags): Diagnostic[] {
  const refuse = (option: string, cause: string, remedy: string): Diagnostic[] => [
    diagnose("invalid-option", option, cause, remedy),
  ];
  // The URL is not repeated, as it may hold a password.
  if ([...paths, flags.output ?? ""].some((path) => /^[a-z][a-z0-9+.-]*:\/\//i.test(path) && !kindOf(path))) {
    const remedy = "In the working folder, run `terraform init`, then `tfstate-upgrade --backend --check .`";
    return refuse("", "A state in a backend is reached through its working folder, and not by a URL", remedy);
  }

  const misuses = ALL_FLAGS.filter(({ name }) => flags[name] !== undefined).flatMap(
    ({ flag, misuses = [] }) =>
      misuses
        .filter(([applies]) => applies(flags, paths))
        .flatMap(([, cause, remedy]) => refuse(flag, cause, remedy)),
  );
  if (misuses.length > 0) return misuses;

  if (!takesMany(flags) && isMany(paths)) {
    return refuse(
      "",
      "Only one state can be converted at a time",
      "Add --check or --write for several paths or a folder",
    );
  }
  const files = DECLARED_OPTIONS.map(([name, { kind }]) => kind === "contents" && flags[name]);
  return [...paths, ...files].filter((path) => path === STANDARD_STREAM).length > 1
    ? refuse("", "Standard input can be read only once", "Give a path for the others")
    : [];
}

export function loadSettings(flags: Flags): Outcome<Settings | undefined> {
  const options = DECLARED_OPTIONS.map(([name, { kind }]) => {
    const value = flags[name];
    return [name, kind === "contents" && typeof value === "string" ? readInput(value, value) : value];
  });
  return resolveSettings(Object.fromEntries(options) as UpgradeOptions, AS_FLAG);
}
