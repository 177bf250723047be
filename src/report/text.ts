import type { FileReport, FileStatus, Report } from "../run/results.js";
import type { StateSummary } from "../upgrade/result.js";
import { counted, printable } from "../util/text.js";
import { formatDiagnostics, locate } from "./diagnostics.js";
import type { Colour, Style } from "./style.js";

const COLOURS: Readonly<Record<FileStatus, Colour>> = {
  upgraded: "green",
  restored: "green",
  outdated: "yellow",
  current: "green",
  skipped: "cyan",
  failed: "red",
};

export function formatText(report: Report, style: Style, quiet: boolean): string {
  const needsAttention = ({ status }: FileReport): boolean =>
    status === "outdated" ||
    status === "failed" ||
    ((status === "upgraded" || status === "restored") && !quiet);
  const lines = report.files.filter(needsAttention).map((file) => formatFile(file, style));
  const located = [
    ...report.files.flatMap((file) => locate(file.path, file.diagnostics)),
    ...locate("", report.diagnostics),
  ];
  return lines.join("") + formatDiagnostics(located, style) + (quiet ? "" : formatTotals(report));
}

function formatFile({ path, status, before, after, backup }: FileReport, style: Style): string {
  const details = [
    ...(before && after ? [describeChange(before, after)] : []),
    ...(backup ? [`backup ${printable(backup)}`] : []),
  ];
  return `${style(COLOURS[status], status.padEnd(8))} ${printable(path)}${details.length > 0 ? ` (${details.join(", ")})` : ""}\n`;
}

export function describeChange(before: StateSummary, after: StateSummary): string {
  const format = before.format === after.format ? "format 4" : `format ${String(before.format)} to 4`;
  const earlier = before.objects === after.objects ? "" : `${String(before.objects)} to `;
  return `${format}, ${earlier}${counted(after.objects, "object")}`;
}

export function formatTotals({ files }: Report): string {
  const totals = Object.keys(COLOURS).flatMap((status) => {
    const count = files.filter((file) => file.status === status).length;
    return count > 0 ? `${String(count)} ${status}` : [];
  });
  return `${counted(files.length, "file")}${totals.length > 0 ? `: ${totals.join(", ")}` : ""}\n`;
}
