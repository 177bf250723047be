import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Severity } from "../diagnostics/entry.js";
import { printable } from "../util/text.js";
import { fold, type Fold, type Located } from "./fold.js";
import type { Colour, Style } from "./style.js";

const COLOURS: Readonly<Record<Severity, Colour>> = { error: "red", warning: "yellow", note: "cyan" };
const ORDER: readonly Severity[] = ["note", "warning", "error"];

export function locate(path: string, diagnostics: readonly Diagnostic[]): Located[] {
  return diagnostics.map((diagnostic) => ({ path, diagnostic }));
}

function placeOf({ path, diagnostic }: Located): string {
  return [printable(path), diagnostic.address].filter(Boolean).join(": ");
}

/** One paragraph for each fold. Errors come last, where a terminal still shows them. */
export function formatDiagnostics(located: readonly Located[], style: Style): string {
  return fold(located)
    .sort(
      (a, b) => ORDER.indexOf(a.shown[0].diagnostic.severity) - ORDER.indexOf(b.shown[0].diagnostic.severity),
    )
    .map((one) => formatFold(one, style))
    .join("");
}

function formatFold({ shown, count, furtherOfCode }: Fold, style: Style): string {
  const { severity, code, message } = shown[0].diagnostic;
  const label = style(COLOURS[severity], `${severity}[${code}]`);
  const place = count === 1 ? placeOf(shown[0]) : `${String(count)} times`;
  const lines = [`${label}${place && ` ${style("bold", place)}`}: ${message}`];
  if (count > 1) for (const occurrence of shown) lines.push(`  at ${placeOf(occurrence)}`);
  if (count > shown.length) lines.push(`  and ${String(count - shown.length)} more`);
  if (furtherOfCode > 0) {
    lines.push(`${label}: ${String(furtherOfCode)} more like these. --report json lists them all.`);
  }
  return `${lines.join("\n")}\n`;
}
