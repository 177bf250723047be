import type { Report } from "../run/results.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { takesMany, writesToStandardOutput } from "../run/run.js";
import { formatDiagnostics, locate } from "../report/diagnostics.js";
import { formatGithub } from "../report/github.js";
import { formatJson } from "../report/json.js";
import { PLAIN, type Style } from "../report/style.js";
import { formatNextStep, formatSummary } from "../report/summary.js";
import { formatText } from "../report/text.js";
import type { Channel, Io } from "./io.js";
import type { Flags } from "./flags.js";

export async function present(report: Report, flags: Flags, io: Io): Promise<void> {
  const styleOf = async (channel: Channel): Promise<Style> =>
    channel.isTerminal && flags.color ? io.colours() : PLAIN;
  const shown = flags.quiet ? quieten(report, flags) : report;
  const format = flags.report ?? (takesMany(flags) ? "text" : undefined);
  const speaks = io.err.isTerminal && !flags.quiet;
  const neverStarted =
    report.files.length === 0 &&
    report.diagnostics.some(({ code }) => code !== "no-states-found" && code !== "interrupted");

  if (format === undefined || (format === "text" && neverStarted)) {
    const style = await styleOf(io.err);
    // With no address, the cause lies in the file as a whole.
    const located = shown.files.flatMap(({ path, diagnostics }) =>
      diagnostics.map((diagnostic) => ({
        path: diagnostic.address === "" && path !== "-" ? path : "",
        diagnostic,
      })),
    );
    io.err.write(formatDiagnostics([...located, ...locate("", shown.diagnostics)], style));
    if (speaks) for (const file of report.files) io.err.write(formatSummary(file, style));
  } else {
    const channel = writesToStandardOutput(flags) ? io.err : io.out;
    const style = format === "text" ? await styleOf(channel) : PLAIN;
    const formats = {
      text: () => formatText(shown, style, flags.quiet ?? false),
      json: () => formatJson(report),
      markdown: () => formatText(shown, style, false),
      github: () => formatGithub(shown),
    };
    channel.write(formats[format]());
  }

  const forPeople = format === undefined || format === "text";
  if (speaks && forPeople && report.files.some(({ status }) => status === "upgraded")) {
    io.err.write(formatNextStep(flags.target));
  }
}

/** Keeps what fails the run, and the news that there was nothing to run on. */
function quieten(report: Report, { strict }: Flags): Report {
  const matters = ({ severity, code }: Diagnostic): boolean =>
    severity === "error" || (severity === "warning" && strict === true) || code === "no-states-found";
  return {
    ...report,
    files: report.files.map((file) => ({ ...file, diagnostics: file.diagnostics.filter(matters) })),
    diagnostics: report.diagnostics.filter(matters),
  };
}
