import type { FileReport, Report } from "../run/results.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { printable } from "../util/text.js";
import { locate } from "./diagnostics.js";
import { fold } from "./fold.js";
import { describeChange, formatTotals } from "./text.js";

const LEVELS = { error: "error", warning: "warning", note: "notice" } as const;

/** Workflow commands for GitHub Actions. */
export function formatGithub(report: Report): string {
  const files = report.files.map(
    (file) => annotateStatus(file) + annotateDiagnostics(file.path, file.diagnostics),
  );
  return files.join("") + annotateDiagnostics("", report.diagnostics) + formatTotals(report);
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

function annotateDiagnostics(path: string, diagnostics: readonly Diagnostic[]): string {
  const annotations = fold(locate(path, diagnostics)).map(({ shown, count, furtherOfCode }) => {
    const { severity, code, message } = shown[0].diagnostic;
    const addresses = shown.map(({ diagnostic }) => diagnostic.address).filter(Boolean);
    const more = count - shown.length + furtherOfCode;
    const text = (addresses.length > 0 ? `${addresses.join(", ")}: ` : "") + message;
    return annotate(
      LEVELS[severity],
      path,
      code,
      more > 0 ? `${text}\nAnd ${String(more)} more like this.` : text,
    );
  });
  return annotations.join("");
}

function annotate(level: string, path: string, title: string, message: string): string {
  const file =
    path === "" || path === "-" ? "" : `file=${printable(path).replace(/[%:,]/g, encodeURIComponent)},`;
  return `::${level} ${file}title=${title}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}
