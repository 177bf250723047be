import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { FileReport, Report } from "../run/results.js";
import { printable } from "../util/text.js";
import { fold, locate } from "./fold.js";
import { describeChange, describeTotals } from "./status.js";

const LEVELS = { error: "error", warning: "warning", note: "notice" } as const;

/** Workflow commands for GitHub Actions. It shows only ten errors of a step, so each failure gets an early one. */
export function formatGithub(report: Report, showsAll: boolean): string {
  const subjects = [{ path: "", diagnostics: report.diagnostics }, ...report.files];
  const annotated = (isError: boolean): string[][] =>
    subjects.map(({ path, diagnostics }) =>
      annotateDiagnostics(
        path,
        diagnostics.filter(({ severity }) => (severity === "error") === isError),
        showsAll,
      ),
    );
  const errors = annotated(true);
  return [
    ...errors.flatMap((ofOne) => ofOne.slice(0, 1)),
    ...errors.flatMap((ofOne) => ofOne.slice(1)),
    ...report.files.map(annotateStatus),
    ...annotated(false).flat(),
    `${describeTotals(report)}\n`,
  ].join("");
}

function annotateStatus({ path, status, before, after }: FileReport): string {
  if (status !== "outdated" || !before || !after) return "";
  return annotate(
    "error",
    path,
    "outdated",
    `This state needs an upgrade (${describeChange(before, after)}).`,
  );
}

function annotateDiagnostics(path: string, diagnostics: readonly Diagnostic[], showsAll: boolean): string[] {
  return fold(locate(path, diagnostics), showsAll).map(({ shown, count, furtherOfCode }) => {
    const { severity, code, message, accepted } = shown[0].diagnostic;
    const addresses = shown.map(({ diagnostic }) => diagnostic.address).filter(Boolean);
    const more = count - shown.length + furtherOfCode;
    const text = (addresses.length > 0 ? `${addresses.join(", ")}: ` : "") + message;
    return annotate(
      LEVELS[severity],
      path,
      accepted ? `${code} (accepted)` : code,
      more > 0 ? `${text}\nAnd ${String(more)} more like this.` : text,
    );
  });
}

function annotate(level: string, path: string, title: string, message: string): string {
  const file =
    path === "" || path === "-" ? "" : `file=${printable(path).replace(/[%:,]/g, encodeURIComponent)},`;
  return `::${level} ${file}title=${title}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}
