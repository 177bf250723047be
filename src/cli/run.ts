import manifest from "../../package.json" with { type: "json" };
import type { Report } from "../run/results.js";
import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { STANDARD_STREAM } from "../stores/file/read.js";
import { exitCode } from "../report/exit-code.js";
import { processAll } from "../run/all-states.js";
import { writesToStandardOutput } from "../run/run.js";
import { asRefusal, explainFailure, isClosedPipe, Refusal, untilPipeCloses } from "../system/errors.js";
import type { Flags } from "./flags.js";
import type { Channel, Io } from "./io.js";
import { checkUsage, loadSettings } from "./options.js";
import { parseCommand } from "./parse.js";
import { present, presentFailure } from "./present.js";
import { Progress } from "./progress.js";

/** Runs the command, and gives its exit code. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  try {
    const { paths, flags } = parseCommand(argv);
    if (flags.help ?? flags.version) {
      const answer = flags.help ? await helpFor(io.out) : `${manifest.version}\n`;
      untilPipeCloses(() => {
        io.out.write(answer);
      });
      return 0;
    }
    if (paths.length === 0 && io.inputIsTerminal()) {
      io.err.write(await helpFor(io.err));
      return 1;
    }
    const report = await execute(paths.length > 0 ? paths : [STANDARD_STREAM], flags, io);
    return await deliver(report, flags, io);
  } catch (error) {
    presentFailure(explainFailure(error), io);
    return 1;
  }
}

async function helpFor({ columns }: Channel): Promise<string> {
  return (await import("./help.js")).formatHelp(columns);
}

async function execute(paths: readonly string[], flags: Flags, io: Io): Promise<Report> {
  const refused = (diagnostics: readonly Diagnostic[]): Report => ({ version: 1, files: [], diagnostics });
  const misuse = checkUsage(paths, flags);
  if (misuse.length > 0) return refused(misuse);
  const progress = new Progress(io.err.isTerminal && !flags.quiet ? io.err : undefined);
  try {
    const { value: settings, findings } = loadSettings(flags);
    if (!settings) return refused(findings.map((one) => explain(one)));
    const needsChecklist = flags.verify ?? (flags.report === "json" || flags.report === "markdown");
    return await processAll(paths, { ...flags, needsChecklist }, settings, {
      catchSignals: io.catchSignals,
      onProgress(activity) {
        progress.show(activity);
      },
    });
  } catch (error) {
    return refused([explainFailure(error)]);
  } finally {
    progress.clear();
  }
}

/** Prints the report, and gives the exit code. */
async function deliver(report: Report, flags: Flags, io: Io): Promise<number> {
  try {
    await present(report, flags, io);
  } catch (error) {
    const hasWritten = !writesToStandardOutput(flags) && tellsOfLastingWork(report);
    if (isClosedPipe(error) && !hasWritten) return exitCode(report);
    const failure = explainFailure(
      asRefusal(error, (cause, code) => diagnose("write-failed", "the report", cause, code)),
    );
    if (!hasWritten) throw new Refusal(failure);
    await present({ ...report, diagnostics: [...report.diagnostics, failure] }, flags, {
      ...io,
      out: io.err,
    });
    return 1;
  }
  return exitCode(report);
}

/** No later run repeats the warnings about a state that was written, or how to release a lock that was left. */
function tellsOfLastingWork({ files, diagnostics }: Report): boolean {
  return (
    files.some(({ status, backup }) => status === "upgraded" || backup !== null) ||
    diagnostics.some(({ code }) => code === "unlock-failed")
  );
}
