import * as z from "zod/mini";
import { parseJson } from "../util/foreign-json.js";

/** One of Terraform's own errors. Its text may hold values: it is for sorting into kinds and for the log alone. */
export interface Problem {
  readonly summary: string;
  readonly detail: string;
  readonly address?: string | undefined;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
}

const errorMessage = z.object({
  diagnostic: z.object({
    severity: z.literal("error"),
    summary: z.string(),
    detail: z.string(),
    address: z.optional(z.string()),
    range: z.optional(z.object({ filename: z.string(), start: z.object({ line: z.number() }) })),
  }),
});

/** The errors among the messages of `-json`. */
export function problemsInJson(output: Buffer): Problem[] {
  return output
    .toString()
    .split("\n")
    .flatMap((line) => (line.includes('"diagnostic"') && parseJson(errorMessage, line)?.diagnostic) || [])
    .map(({ range, ...rest }) => ({ ...rest, file: range?.filename, line: range?.start.line }));
}

/** Under `TF_LOG`, what comes before the errors can be too long for a string. */
const LONGEST_TEXT = 16 * 1024 * 1024;

/** The errors as they are printed for people. `init` has had no other form until lately, and a crash has none. */
export function problemsInText(output: Buffer): Problem[] {
  const [, ...blocks] = output
    .subarray(-LONGEST_TEXT)
    .toString()
    .replace(/^[│╷╵] ?/gm, "")
    .split(/^Error:? /m);
  return blocks.map((block) => {
    const [summary = ""] = block.split("\n", 1);
    const [, file, line] = /^ {2}on (.+?) line (\d+)/m.exec(block) ?? [];
    return { summary, detail: block.slice(summary.length), file, line: file ? Number(line) : undefined };
  });
}

export function formatProblem({ summary, detail, address, file, line }: Problem): string {
  const place = [address && `  with ${address}\n`, file && `  on ${file} line ${String(line)}\n`];
  return `\nError: ${summary}\n${place.join("")}\n${detail}\n`;
}

/** Its words on one line, since Terraform wraps them. */
export function textOf({ summary, detail }: Problem): string {
  return `${summary}: ${detail}`.replace(/\s+/g, " ");
}
