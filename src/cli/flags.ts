import {
  DECLARED_OPTIONS,
  OPTIONS,
  TARGETS,
  type OptionDeclaration,
  type OptionName,
  type Target,
  type UpgradeOptions,
} from "../options/declarations.js";
import { takesMany, writesToStandardOutput, type RunOptions } from "../run/run.js";
import { isFolder } from "../stores/file/find.js";
import { addItem, addPair, once, parseDuration } from "./values.js";

export const REPORT_FORMATS = ["text", "json", "github", "markdown"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The options of the upgrade go by their names in the library, with a path in place of contents. */
export interface Flags extends UpgradeOptions, RunOptions {
  readonly target: Target;
  readonly report?: ReportFormat;
  readonly verbose?: boolean;
  readonly quiet?: boolean;
  readonly noColor?: boolean;
  readonly version?: boolean;
  readonly help?: boolean;
}

/** A way in which a flag that was given can fail to fit the rest of the command. */
type Misuse = readonly [
  applies: (flags: Flags, paths: readonly string[]) => boolean,
  cause: string,
  remedy: string,
];

export interface Flag {
  readonly name: keyof Flags;
  readonly flag: string;
  readonly short?: string;
  /** What the help calls its argument. A flag without one is a switch. */
  readonly argument?: string;
  readonly help: string;
  /** Makes the flag's value of its argument, and of its value so far. */
  readonly parse?: (argument: string, earlier: never) => unknown;
  readonly choices?: readonly string[];
  readonly conflicts?: readonly (keyof Flags)[];
  readonly misuses?: readonly Misuse[];
}

const WRITES_NOTHING: Misuse = [
  (flags) => flags.check ?? writesToStandardOutput(flags),
  "This run writes no file",
  "Leave it out, or add --write or --output",
];
const REPLACES_STANDARD_INPUT: Misuse = [
  (_, paths) => paths.includes("-"),
  "Standard input can't be replaced",
  "Give a path",
];
const WITHOUT_VERIFY: Misuse = [({ verify }) => !verify, "This run plans nothing", "Add --verify"];

const PARSERS = { target: undefined, switch: undefined, contents: once, list: addItem, pairs: addPair };

function upgradeFlag(name: OptionName): Flag {
  const { flag, kind, argument, help }: OptionDeclaration = OPTIONS[name];
  return {
    name,
    flag,
    argument,
    help,
    parse: PARSERS[kind],
    choices: kind === "target" ? TARGETS : undefined,
    conflicts: ["restore"],
  };
}

/** Every flag, under its heading in the help. The parser, the checks and the help come from here. */
export const FLAG_GROUPS: Readonly<Record<string, readonly Flag[]>> = {
  "Options:": [upgradeFlag("target")],
  "What to do (by default, the result goes to standard output):": [
    {
      name: "output",
      flag: "--output",
      short: "o",
      argument: "file",
      help: "write it to a file, atomically and with mode 0600",
      parse: once,
    },
    {
      name: "write",
      flag: "--write",
      short: "w",
      help: "replace each state, after a backup",
      conflicts: ["output"],
      misuses: [REPLACES_STANDARD_INPUT],
    },
    {
      name: "check",
      flag: "--check",
      help: "write nothing; exit 2 if a state would change",
      conflicts: ["output", "write"],
    },
    {
      name: "restore",
      flag: "--restore",
      help: "put back each state as it was before its last upgrade",
      conflicts: ["output", "write", "check", "verify"],
      misuses: [REPLACES_STANDARD_INPUT],
    },
  ],
  "Backends and locks:": [
    {
      name: "backend",
      flag: "--backend",
      help: "take the states from the backends that `terraform init` recorded",
      misuses: [
        [
          (flags) => !takesMany(flags),
          "A backend's states are handled in place",
          "Add --check, --write or --restore",
        ],
        [
          (_, paths) => !paths.every(isFolder),
          "Each path must be a folder",
          "Give a working folder, such as .",
        ],
      ],
    },
    {
      name: "workspace",
      flag: "--workspace",
      argument: "name",
      help: "take only this workspace",
      parse: addItem,
      misuses: [
        [({ backend }) => !backend, "This run reads no backend", "Add --backend, or give the state's path"],
      ],
    },
    {
      name: "lockTimeout",
      flag: "--lock-timeout",
      argument: "duration",
      help: "wait this long for a lock, such as 30s or 5m",
      parse: parseDuration,
      misuses: [WRITES_NOTHING],
    },
    {
      name: "force",
      flag: "--force",
      help: "write a file in spite of a stale lock, or where there are no locks",
      misuses: [WRITES_NOTHING],
    },
  ],
  "Planning first:": [
    {
      name: "verify",
      flag: "--verify",
      help: "plan the result, and fail if an object would be created or destroyed",
      misuses: [
        [({ target }) => target !== "1.x", "Only a state for 1.x can be planned", "Add --target 1.x"],
      ],
    },
    {
      name: "terraform",
      flag: "--terraform",
      argument: "path",
      help: "the program to plan with, instead of terraform or tofu",
      parse: once,
      misuses: [WITHOUT_VERIFY],
    },
    {
      name: "config",
      flag: "--config",
      argument: "folder",
      help: "the configuration, instead of the state's working folder",
      parse: once,
      misuses: [
        WITHOUT_VERIFY,
        [({ config = "" }) => !isFolder(config), "There is no such folder", "Check the path"],
      ],
    },
  ],
  "Names:": [upgradeFlag("renames"), upgradeFlag("fixNames"), upgradeFlag("useProviders")],
  "With --target 1.x:": DECLARED_OPTIONS.filter(([, { needs1x }]) => needs1x).map(([name]) =>
    upgradeFlag(name),
  ),
  "Messages:": [
    upgradeFlag("strict"),
    upgradeFlag("allow"),
    {
      name: "report",
      flag: "--report",
      argument: "format",
      help: "report on each state",
      choices: REPORT_FORMATS,
    },
    {
      name: "verbose",
      flag: "--verbose",
      short: "v",
      help: "show every note and every address",
      conflicts: ["quiet"],
    },
    { name: "quiet", flag: "--quiet", short: "q", help: "show only what fails the run" },
    { name: "noColor", flag: "--no-color", help: "use no colour, as with NO_COLOR" },
    { name: "version", flag: "--version", short: "V", help: "show the version" },
    { name: "help", flag: "--help", short: "h", help: "show this help" },
  ],
};

export const ALL_FLAGS = Object.values(FLAG_GROUPS).flat();
