import { CommanderError } from "commander";
import type { Report } from "../run/results.js";
import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { STANDARD_STREAM } from "../stores/file/read.js";
import { formatDiagnostics, locate } from "../report/diagnostics.js";
import { exitCode } from "../report/exit-code.js";
import { PLAIN } from "../report/style.js";
import { processAll } from "./all-states.js";
import type { Io } from "./io.js";
import { explainFailure } from "./one-state.js";
import { checkUsage, loadSettings } from "./options.js";
import { present } from "./present.js";
import { createProgram, flagsOf, type Flags } from "./program.js";
import { Progress } from "./progress.js";

/** Runs the command, and gives its exit code. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  try {
    const program = createProgram().configureOutput({
      writeOut: io.out.write,
      writeErr: io.err.write,
      outputError: () => undefined,
    });
    const flags = flagsOf(program.parse(argv, { from: "user" }));
    if (program.args.length === 0 && io.inputIsTerminal()) {
      program.outputHelp({ error: true });
      return 1;
    }
    const report = execute(program.args.length > 0 ? program.args : [STANDARD_STREAM], flags, io);
    await present(report, flags, io);
    return exitCode(report);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const diagnostic = error instanceof CommanderError ? explainUsage(error) : explainFailure(error);
    io.err.write(formatDiagnostics(locate("", [diagnostic]), PLAIN));
    return 1;
  }
}

function execute(paths: readonly string[], flags: Flags, io: Io): Report {
  const refused = (diagnostics: readonly Diagnostic[]): Report => ({ version: 1, files: [], diagnostics });
  const misuse = checkUsage(paths, flags);
  if (misuse.length > 0) return refused(misuse);
  try {
    const { value: settings, findings } = loadSettings(flags);
    const progress = new Progress(io.err.isTerminal && !flags.quiet ? io.err : undefined);
    return settings
      ? processAll(paths, flags, settings, progress)
      : refused(findings.map((one) => explain(one)));
  } catch (error) {
    return refused([explainFailure(error)]);
  }
}

function explainUsage({ message }: CommanderError): Diagnostic {
  const cause = message
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    .replace(/\n\(/, " (");
  return diagnose("invalid-option", "", cause.replace(/\.$/, ""), "See --help");
}
