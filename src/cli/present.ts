import { isOpenWarning } from "../diagnostics/allowances.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { locate } from "../report/fold.js";
import { formatGithub } from "../report/github.js";
import { formatJson } from "../report/json.js";
import { formatMarkdown } from "../report/markdown.js";
import { formatParagraphs } from "../report/paragraphs.js";
import { PLAIN } from "../report/style.js";
import { formatConversion, formatText } from "../report/text.js";
import type { View } from "../report/view.js";
import { asText } from "../report/wrap.js";
import type { Report } from "../run/results.js";
import { takesMany, writesToStandardOutput } from "../run/run.js";
import type { Flags } from "./flags.js";
import type { Channel, Io } from "./io.js";

/** Writes the report in the chosen format, to wherever no state is going. */
export async function present(report: Report, flags: Flags, io: Io): Promise<void> {
  const { quiet = false, verbose = false, verify = false, target } = flags;
  const viewOn = async ({ isTerminal, columns }: Channel): Promise<View> => {
    const style = isTerminal && !flags.noColor ? await io.colours() : PLAIN;
    return { style, columns, quiet, verbose, verify, target };
  };
  const shown = quiet ? quieten(report, flags) : report;
  const format = flags.report ?? (takesMany(flags) ? "text" : undefined);
  const neverStarted =
    report.files.length === 0 &&
    report.diagnostics.some(({ code }) => code !== "no-states-found" && code !== "interrupted");

  if (format === undefined || (format === "text" && neverStarted)) {
    io.err.write(formatConversion(shown, await viewOn(io.err), io.err.isTerminal && !quiet));
    return;
  }
  const channel = writesToStandardOutput(flags) ? io.err : io.out;
  if (format === "text") channel.write(formatText(shown, await viewOn(channel)));
  else if (format === "json") channel.write(formatJson(report));
  else if (format === "markdown") channel.write(formatMarkdown(shown));
  else channel.write(formatGithub(shown, verbose));
}

/** For a run that ends before it has flags, or whose report can't be written. */
export function presentFailure(diagnostic: Diagnostic, { err }: Io): void {
  err.write(
    asText(
      formatParagraphs(locate("", [diagnostic]), { style: PLAIN, columns: err.columns, verbose: false }),
    ),
  );
}

/** Keeps what fails the run, and the news that there was nothing to run on. */
function quieten(report: Report, { strict = false }: Flags): Report {
  const matters = (diagnostic: Diagnostic): boolean =>
    diagnostic.severity === "error" ||
    (strict && isOpenWarning(diagnostic)) ||
    diagnostic.code === "no-states-found";
  return {
    ...report,
    files: report.files.map((file) => ({ ...file, diagnostics: file.diagnostics.filter(matters) })),
    diagnostics: report.diagnostics.filter(matters),
  };
}
