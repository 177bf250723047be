import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { printable } from "../util/text.js";
import { fold, type Fold, type Located } from "./fold.js";
import type { Colour } from "./style.js";
import type { View } from "./view.js";
import { labelled, wrap } from "./wrap.js";

export type Layout = Pick<View, "style" | "columns" | "verbose">;

/** In the order in which they are shown: what needs action comes last, where a terminal still has it. */
const COLOURS = { note: "cyan", accepted: "cyan", warning: "yellow", error: "red" } as const satisfies Record<
  string,
  Colour
>;

function kindOf({ severity, accepted }: Diagnostic): keyof typeof COLOURS {
  return accepted ? "accepted" : severity;
}

function placeOf({ path, diagnostic }: Located): string {
  return [printable(path), diagnostic.address].filter(Boolean).join(": ");
}

/** The lines of one paragraph for each message. */
export function formatParagraphs(located: readonly Located[], layout: Layout): string[] {
  const rank = ({ shown }: Fold): number => Object.keys(COLOURS).indexOf(kindOf(shown[0].diagnostic));
  return fold(located, layout.verbose)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((one) => formatFold(one, layout));
}

function formatFold({ shown, count, furtherOfCode }: Fold, { style, columns }: Layout): string[] {
  const { diagnostic } = shown[0];
  const label = `${kindOf(diagnostic)}[${diagnostic.code}]`;
  const coloured = style("bold", style(COLOURS[kindOf(diagnostic)], label));
  const place = count === 1 ? placeOf(shown[0]) : `${String(count)} times`;
  const { message, options = [] } = diagnostic;
  const [prose = "", ...configuration] = message
    .slice(0, message.length - options.join(" or ").length)
    .trimEnd()
    .split("\n");
  return [
    ...labelled(label, coloured, `${place && ` ${place}`}: ${prose}`, columns),
    ...configuration.map((line) => `  ${line}`),
    ...options.flatMap((option, position) => [
      ...(position > 0 ? ["  or"] : []),
      `    ${style("bold", option)}`,
    ]),
    ...(count > 1 ? shown.map((occurrence) => `  at ${placeOf(occurrence)}`) : []),
    ...(count > shown.length ? [`  and ${String(count - shown.length)} more`] : []),
    ...(furtherOfCode > 0
      ? wrap(`${label}: ${String(furtherOfCode)} more like these. --verbose lists them.`, columns)
      : []),
  ];
}
