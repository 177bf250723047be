import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import type { Outcome } from "../diagnostics/finding.js";
import { DECLARED_OPTIONS, type UpgradeOptions } from "../options/declarations.js";
import { AS_FLAG } from "../options/spelling.js";
import { isFolder } from "../stores/file/find.js";
import { readInput, STANDARD_STREAM } from "../stores/file/read.js";
import { resolveSettings, type Settings } from "../upgrade/settings/settings.js";
import type { Flags } from "./program.js";

/** The ways in which the paths and the flags can fail to fit together. */
export function checkUsage(paths: readonly string[], flags: Flags): Diagnostic[] {
  const takesMany = flags.check ?? flags.write ?? false;
  const readers = [
    ...paths,
    ...DECLARED_OPTIONS.map(([name, { kind }]) => kind === "contents" && flags[name]),
  ].filter((path) => path === STANDARD_STREAM);
  const problems: [applies: boolean, option: string, cause: string, remedy: string][] = [
    [
      !takesMany && isMany(paths),
      "",
      "Only one state can be converted at a time",
      "Add --check or --write for several paths or a folder",
    ],
    [
      flags.write === true && paths.includes(STANDARD_STREAM),
      "--write",
      "Standard input can't be replaced",
      "Give a path",
    ],
    [
      flags.force === true && (flags.check ?? writesToStandardOutput(flags)),
      "--force",
      "This run writes no file",
      "Leave it out, or add --write or --output",
    ],
    [readers.length > 1, "", "Standard input can be read only once", "Give a path for the others"],
  ];
  return problems
    .filter(([applies]) => applies)
    .map(([, option, cause, remedy]) => diagnose("invalid-option", option, cause, remedy));
}

export function isMany(paths: readonly string[]): boolean {
  return paths.length > 1 || paths.some(isFolder);
}

export function writesToStandardOutput({ check, write, output = STANDARD_STREAM }: Flags): boolean {
  return !check && !write && output === STANDARD_STREAM;
}

export function loadSettings(flags: Flags): Outcome<Settings | undefined> {
  const options = DECLARED_OPTIONS.map(([name, { kind }]) => {
    const value = flags[name];
    return [name, kind === "contents" && typeof value === "string" ? readInput(value, value).bytes : value];
  });
  return resolveSettings(Object.fromEntries(options) as UpgradeOptions, AS_FLAG);
}
