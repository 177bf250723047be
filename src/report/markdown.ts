import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { FileReport, Report } from "../run/results.js";
import type { Todo, TodoKind } from "../upgrade/checklist/todo.js";
import { groupBy } from "../util/collections.js";
import { printable } from "../util/text.js";
import { fold, locate } from "./fold.js";
import { describeChange, describeTotals } from "./status.js";

/** The headings of the edits that aren't about one resource type. */
const HEADINGS: Partial<Record<TodoKind, string>> = {
  "rename-block": "Blocks to rename",
  "required-providers": "Provider sources",
  "unresolved-dependency": "Dependencies that the state can't record",
};

/** The warnings that the checklist says again. */
const ON_THE_LIST = new Set<Diagnostic["code"]>([
  "configuration-must-change",
  "resource-type-gone",
  "rule-needs-configuration",
]);

/** The checklist of each state, for a pull request or a job summary. */
export function formatMarkdown(report: Report): string {
  const states = report.files.filter(({ status }) => status !== "skipped").flatMap(formatState);
  return `${["# Terraform state upgrade", `${describeTotals(report)}.`, ...formatProblems(report.diagnostics), ...states].join("\n\n")}\n`;
}

function formatState({ path, status, before, after, diagnostics, todo }: FileReport): string[] {
  const sections = groupBy(todo, ({ kind, type }) => HEADINGS[kind] ?? codeSpan(type ?? ""));
  const isKnown = todo.length > 0 || status !== "failed";
  return [
    `## ${codeSpan(path)}`,
    `Status: ${status}${before && after ? ` (${describeChange(before, after)})` : ""}.` +
      (todo.length === 0 && isKnown ? " The state shows no edit that the configuration needs." : ""),
    ...formatProblems(diagnostics.filter(({ code }) => todo.length === 0 || !ON_THE_LIST.has(code))),
    ...[...sections].flatMap(([heading, items]) => [`### ${heading}`, items.map(formatItem).join("\n")]),
  ];
}

function formatItem({ kind, text, snippet, replacement, addresses, losesObject }: Todo): string {
  const places = addresses
    .map((address) => (address === "" ? "the root module" : codeSpan(address)))
    .join(", ");
  const where = kind === "rename-block" ? `${places} becomes ${codeSpan(replacement ?? "")}` : `In ${places}`;
  const harm = losesObject ? " **Otherwise a plan replaces or destroys an object.**" : "";
  const block = snippet === undefined ? [] : ["", "```hcl", ...snippet.split("\n").map(printable), "```"];
  return [`- [ ] ${withCodeSpans(text)}${harm} ${where}.`, ...block.map((line) => line && `  ${line}`)].join(
    "\n",
  );
}

function formatProblems(diagnostics: readonly Diagnostic[]): string[] {
  const problems = locate(
    "",
    diagnostics.filter(({ severity }) => severity !== "note"),
  );
  return fold(problems, false).map(({ shown, count, furtherOfCode }) => {
    const { severity, accepted, code, message } = shown[0].diagnostic;
    const places = shown.flatMap(({ diagnostic }) =>
      diagnostic.address === "" ? [] : codeSpan(diagnostic.address),
    );
    const more = count - shown.length + furtherOfCode;
    const where =
      places.length > 0 ? ` at ${places.join(", ")}${more > 0 ? ` and ${String(more)} more` : ""}` : "";
    // A message has names from the state in its sentences, and only in a code block are they sure to stay text.
    const lines = message.split("\n").map((line) => `      ${line}`);
    return [`- **${accepted ? "accepted" : severity}** ${codeSpan(code)}${where}:`, "", ...lines].join("\n");
  });
}

/** The text of an edit is our own, but for what stands in its backticks. */
function withCodeSpans(text: string): string {
  return text
    .split("`")
    .map((piece, position) =>
      position % 2 === 1 ? codeSpan(piece) : piece.replace(/[\\*_[\]<>&~@#|]/g, "\\$&"),
    )
    .join("");
}

/** In a code span, nothing is a link, a mention or HTML. Its fence is longer than any run of backticks inside. */
function codeSpan(text: string): string {
  const safe = printable(text);
  const fence = "`".repeat(
    (safe.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1,
  );
  const padding = fence.length > 1 || safe === "" ? " " : "";
  return fence + padding + safe + padding + fence;
}
