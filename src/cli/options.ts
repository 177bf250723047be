import { diagnose, type Diagnostic, type Outcome } from "../diagnostics/diagnostic.js";
import { isFolder } from "../stores/file/find.js";
import { readInput, STANDARD_STREAM } from "../stores/file/read.js";
import { resolveSettings, type Settings } from "../upgrade/settings/settings.js";
import type { Flags } from "./program.js";

/** The ways in which the paths and the flags can fail to fit together. */
export function checkUsage(paths: readonly string[], flags: Flags): Diagnostic[] {
  const takesMany = flags.check ?? flags.write ?? false;
  const readers = [...paths, flags.schemas, flags.lockFile].filter((path) => path === STANDARD_STREAM);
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
  const contents = (path: string | undefined): Buffer | undefined =>
    path === undefined ? path : readInput(path, path).bytes;
  return resolveSettings({
    target: flags.target,
    strict: flags.strict,
    renames: flags.rename,
    fixNames: flags.fixNames,
    useProviders: flags.useProvider,
    providerSources: flags.providerSource,
    providerVersions: flags.providerVersion,
    lockFile: contents(flags.lockFile),
    schemas: contents(flags.schemas),
    expand: flags.expand,
    dropDataSources: flags.dropDataSources,
    skipRules: flags.skipRule,
  });
}
