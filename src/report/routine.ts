import type { Code } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { shortSource } from "../model/address/source.js";
import type { Change } from "../model/changes.js";
import { distinct, groupBy } from "../util/collections.js";
import { compareText } from "../util/order.js";
import { printable } from "../util/text.js";
import { neededRelease } from "./releases.js";
import { wrap } from "./wrap.js";

// What nearly every upgrade does, in a few lines instead of a paragraph each.

/** The notes that the lines on providers and on rules stand for. */
const SUMMED_UP = new Set<Code>(["provider-source", "provider-version-assumed", "rule-applied"]);
const COUNTED = new Set<Code>([
  "backend-dropped",
  "data-source-dropped",
  "dependencies-unresolved",
  "lineage-added",
  "remote-state-dropped",
]);

/** A log has no width, but nobody reads a longer line than this. */
const LOG_COLUMNS = 160;

/** A name counts as one word with the version or the count that follows it. */
const LISTED_WORD = /\S+(?: (?:latest|\(\d|\d+\.)\S*)?/g;

export function isRoutine({ code }: Diagnostic): boolean {
  return SUMMED_UP.has(code) || COUNTED.has(code);
}

export function isRoutineChange({ kind }: Change): boolean {
  return kind === "source-added" || kind === "rule";
}

/** It keeps to `room` lines as far as it can, by naming fewer rules. */
export function formatRoutine(
  changes: readonly Change[],
  diagnostics: readonly Diagnostic[],
  room: number,
  columns = LOG_COLUMNS,
): string[] {
  const providers = listed("Providers: ", providersOf(changes), Infinity, columns);
  const codes = groupBy(
    diagnostics.filter(({ code }) => COUNTED.has(code)),
    ({ code }) => code,
  );
  const notes = listed(
    "Notes (see --verbose): ",
    Array.from(
      codes,
      ([code, same]) => `${code} (${String(same.reduce((sum, { omitted = 1 }) => sum + omitted, 0))})`,
    ),
    1,
    columns,
  );
  const rules = listed("Rules: ", rulesOf(changes), room - providers.length - notes.length, columns);
  return [...providers, ...rules, ...notes];
}

function providersOf(changes: readonly Change[]): string[] {
  const releases = changes
    .filter((change) => change.kind === "source-added")
    .map(({ source, version }) => printable(`${shortSource(source)} ${version ?? "latest"}`));
  return distinct(releases).sort(compareText);
}

/** Those that rule out an older provider come first, then the most used. */
function rulesOf(changes: readonly Change[]): string[] {
  const byId = groupBy(
    changes.filter((change) => change.kind === "rule"),
    ({ id }) => id,
  );
  return Array.from(byId, ([id, same]) => ({
    id,
    count: same.length,
    needs: neededRelease(same),
  }))
    .sort(
      (a, b) =>
        Number(a.needs === undefined) - Number(b.needs === undefined) ||
        b.count - a.count ||
        compareText(a.id, b.id),
    )
    .map(
      ({ id, count, needs }) =>
        `${id} (${String(count)}${needs === undefined ? "" : `, needs provider ${needs}`})`,
    );
}

/** As many of the items as fit in so many lines, and at least one. */
function listed(heading: string, items: readonly string[], mostLines: number, columns: number): string[] {
  for (let count = items.length; count > 0; count--) {
    const rest = count < items.length ? ` and ${String(items.length - count)} more` : "";
    const lines = wrap(heading + items.slice(0, count).join(", ") + rest, columns, LISTED_WORD);
    if (lines.length <= Math.max(mostLines, 1) || count === 1) return lines;
  }
  return [];
}
