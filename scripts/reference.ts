// The reference pages that follow from the code. `npm run reference` writes them, and a test keeps them current.
import { format } from "prettier";
import { CODE_GROUPS } from "../src/diagnostics/codes.js";
import { PROVIDERS } from "../src/providers/knowledge.js";
import { EVERY_TYPE, type Rule } from "../src/providers/rule.js";
import { groupBy } from "../src/util/collections.js";

const code = (text: string): string => `\`${text}\``;

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  // Padded to its widest cell, a long table would be mostly spaces.
  return ["<!-- prettier-ignore -->", ...[header, header.map(() => "---"), ...rows].map(line)].join("\n");
}

function codeTables(): string[] {
  return Object.entries(CODE_GROUPS).flatMap(([heading, codes]) => [
    `## ${heading}`,
    table(
      ["Code", "Severity", "Meaning"],
      Object.entries(codes).map(([name, { severity, meaning }]) => [code(name), severity, meaning]),
    ),
  ]);
}

function ruleRow({ id, types, since, harm, summary, retype }: Rule): string[] {
  const named =
    types.length > 6
      ? `${String(types.length)} types, such as ${code(types[0] ?? "")}`
      : types.map((type) => (type === EVERY_TYPE ? "Every type" : code(type))).join(", ");
  const subject = retype ? `${named}, on request to ${code(retype.type)}` : named;
  return [code(id), subject, since, harm, summary.replace(/^./, (first) => first.toUpperCase())];
}

function ruleTables(): string[] {
  return [...groupBy(Object.entries(PROVIDERS), ([, tables]) => tables)]
    .filter(([tables]) => tables().rules.length > 0)
    .flatMap(([tables, sources]) => [
      `## ${sources.map(([source]) => source).join(", ")}`,
      table(["ID", "Types", "From", "Without it", "What it did"], tables().rules.map(ruleRow)),
    ]);
}

export const GENERATED: Readonly<Record<string, () => string[]>> = {
  "docs/diagnostics.md": codeTables,
  "docs/rules.md": ruleTables,
};

const MARKER = "<!-- `npm run reference` writes the rest of this page. -->";

/** The page with all that follows its marker written anew. */
export function regenerate(path: string, page: string): Promise<string> {
  const [introduction = ""] = page.split(MARKER);
  return format([introduction, MARKER, ...(GENERATED[path]?.() ?? [])].join("\n\n"), { parser: "markdown" });
}
