import { InvalidArgumentError } from "commander";
import type { Target, UpgradeOptions } from "../options/declarations.js";
import { takesMany, writesToStandardOutput, type RunOptions } from "../run/run.js";
import { isFolder } from "../stores/file/find.js";

export const REPORT_FORMATS = ["text", "json", "github", "markdown"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The options of the upgrade go by their names in the library, with a path in place of contents. */
export interface Flags extends UpgradeOptions, RunOptions {
  readonly target: Target;
  readonly report?: ReportFormat;
  readonly verbose?: boolean;
  readonly quiet?: boolean;
  readonly color: boolean;
}

/** A way in which a flag that was given can fail to fit the rest of the command. */
type Misuse = readonly [
  applies: (flags: Flags, paths: readonly string[]) => boolean,
  cause: string,
  remedy: string,
];

export interface CommandFlag {
  readonly name: keyof Flags;
  /** As commander takes it, with any short form and argument. */
  readonly flag: string;
  readonly help: string;
  readonly parse?: (value: string, earlier: never) => unknown;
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

/** The flags that only the command has, under their headings in the help. The parser and the checks come from here. */
export const COMMAND_FLAGS = {
  "What to do (by default, the result goes to standard output):": [
    {
      name: "output",
      flag: "-o, --output <file>",
      help: "write it to a file, atomically and with mode 0600",
      parse: once,
    },
    {
      name: "write",
      flag: "-w, --write",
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
      flag: "--workspace <name>",
      help: "take only this workspace (repeatable)",
      parse: addItem,
      misuses: [
        [({ backend }) => !backend, "This run reads no backend", "Add --backend, or give the state's path"],
      ],
    },
    {
      name: "lockTimeout",
      flag: "--lock-timeout <duration>",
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
      flag: "--terraform <path>",
      help: "the program to plan with, instead of terraform or tofu",
      parse: once,
      misuses: [WITHOUT_VERIFY],
    },
    {
      name: "config",
      flag: "--config <folder>",
      help: "the configuration, instead of the state's working folder",
      parse: once,
      misuses: [
        WITHOUT_VERIFY,
        [({ config = "" }) => !isFolder(config), "There is no such folder", "Check the path"],
      ],
    },
  ],
  "Messages:": [
    { name: "report", flag: "--report <format>", help: "report on each state", choices: REPORT_FORMATS },
    {
      name: "verbose",
      flag: "-v, --verbose",
      help: "show every note and every address",
      conflicts: ["quiet"],
    },
    { name: "quiet", flag: "-q, --quiet", help: "show only what fails the run" },
    { name: "color", flag: "--no-color", help: "use no colour, as with NO_COLOR" },
  ],
} satisfies Record<string, readonly CommandFlag[]>;

export function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It can be given only once.");
  if (value === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

export function addItem(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** A duration as Terraform takes it, such as `90s` or `1m30s`. */
function parseDuration(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d*)?|\.\d+)(ms|s|m|h)/gy)];
  if (text !== "0" && (text === "" || parts.map(([part]) => part).join("") !== text)) {
    throw new InvalidArgumentError("It needs a number and a unit, as in 30s, 5m or 1m30s.");
  }
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (MILLISECONDS[unit] ?? 0), 0);
}
