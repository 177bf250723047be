import type { ArgumentAdvice } from "../../tables.js";

export type Details = Pick<ArgumentAdvice, "how" | "snippet" | "when" | "replaces">;
/** The types are named without their prefix, with spaces between them. */
export type Row = readonly [types: string, path: string, replacement: string, details?: Details];

export const block = (name: string, ...lines: string[]): string[] => [
  `${name} {`,
  ...lines.map((line) => `  ${line}`),
  "}",
];

/** For a setting that has become a resource of its own. */
export const MOVED_OUT: Details = {
  how: "The setting stays as it is in AWS, unmanaged until it is imported there.",
};
