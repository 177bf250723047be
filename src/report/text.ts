import type { FileReport, Report } from "../run/results.js";
import { groupBy } from "../util/collections.js";
import { locate, type Located } from "./fold.js";
import { formatParagraphs } from "./paragraphs.js";
import { formatRoutine, isRoutine, isRoutineChange } from "./routine.js";
import { describeNextStep, describeTotals, formatStatus } from "./status.js";
import type { View } from "./view.js";
import { asText, labelled } from "./wrap.js";

/** What one state with nothing to act on may take. */
const CALM_LINES = 8;

/** The report for people: the routine first, then what needs action, the totals, and the next step. */
export function formatText(report: Report, view: View): string {
  const linesOf = (isWanted: (file: FileReport) => boolean): string[] =>
    report.files.filter(isWanted).flatMap((file) => formatStatus(file, view));
  const done = linesOf(
    ({ status }) =>
      status === "outdated" || (!view.quiet && (status === "upgraded" || status === "restored")),
  );
  const summary = view.quiet ? [] : [describeTotals(report), ...formatNextStep(report, view)];
  const located = report.files.flatMap(({ path, diagnostics }) => locate(path, diagnostics));
  const room = CALM_LINES - (report.files.length > 1 ? 0 : done.length + summary.length);
  return asText([
    ...done,
    ...formatBody(report, located, room, view),
    ...linesOf(({ status }) => status === "failed"),
    ...summary,
  ]);
}

/** For standard error, beside one state that is converted. Only a person at a terminal gets a summary. */
export function formatConversion(report: Report, view: View, sumsUp: boolean): string {
  // With no address, the cause lies in the file as a whole.
  const located = report.files.flatMap(({ path, diagnostics }) =>
    diagnostics.map((diagnostic) => ({
      path: diagnostic.address === "" && path !== "-" ? path : "",
      diagnostic,
    })),
  );
  const summary =
    sumsUp && report.files.length > 0
      ? [...report.files.flatMap((file) => formatStatus(file, view)), ...formatNextStep(report, view)]
      : [];
  return asText([...formatBody(report, located, CALM_LINES - summary.length, view), ...summary]);
}

function formatBody(report: Report, ofFiles: readonly Located[], room: number, view: View): string[] {
  const located = [...ofFiles, ...locate("", report.diagnostics)];
  if (view.verbose || view.quiet) return formatParagraphs(located, view);
  const changes = report.files.flatMap((file) => file.changes.filter(isRoutineChange));
  const kinds = groupBy(located, ({ diagnostic }) => isRoutine(diagnostic));
  const routine = (kinds.get(true) ?? []).map(({ diagnostic }) => diagnostic);
  return [
    ...formatRoutine(changes, routine, room, view.columns),
    ...formatParagraphs(kinds.get(false) ?? [], view),
  ];
}

function formatNextStep(report: Report, view: View): string[] {
  const step = describeNextStep(report, view);
  return step === undefined ? [] : labelled("Next:", view.style("bold", "Next:"), ` ${step}`, view.columns);
}
