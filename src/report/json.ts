import type { Report } from "../run/results.js";
import { printable } from "../util/text.js";

export function formatJson(report: Report): string {
  // Diagnostics are printable already. In a path, a JSON escape keeps the exact name and is as harmless.
  const files = report.files.map(({ path, backup, ...rest }) => {
    const names = printable(JSON.stringify({ path, backup })).slice(0, -1);
    return `\n${names},${JSON.stringify(rest).slice(1)}`;
  });
  return `{"version":1,"files":[${files.join(",")}\n],"diagnostics":${JSON.stringify(report.diagnostics)}}\n`;
}
