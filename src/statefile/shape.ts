import * as z from "zod/mini";
import { finding, type Finding } from "../diagnostics/finding.js";
import { forEachEntry, type Entries } from "../json/entries.js";
import { formatPath, type JsonPath } from "../json/value.js";
import { entryOf } from "./schema.js";

/** One is enough to refuse a state. Asked for them all, zod would hold millions of issues. */
const MOST_FAULTS = 10_000;

const EXPECTED: Partial<Record<string, string>> = {
  array: "a list",
  object: "an object",
  string: "a string",
  boolean: "true or false",
};

/** Says where and why a value that the reader built doesn't fit its schema. */
export function explainShape(schema: z.core.$ZodType, value: unknown): Finding[] {
  const findings: Finding[] = [];

  function visit(part: z.core.$ZodType, at: unknown, path: JsonPath): void {
    if (findings.length >= MOST_FAULTS || fits(part, at)) return;
    const { def } = (part as z.core.$ZodTypes)._zod;
    if (def.type === "optional" || def.type === "nullable") visit(def.innerType, at, path);
    else if (def.type === "lazy") visit((part as z.core.$ZodLazy)._zod.innerType, at, path);
    else if (def.type === "array" && Array.isArray(at)) {
      at.forEach((item, position) => {
        visit(def.element, item, [...path, position]);
      });
    } else if (def.type === "object" && isStruct(at)) {
      const entry = entryOf(def);
      if (entry) {
        forEachEntry(at as unknown as Entries<unknown>, (item, key) => {
          visit(entry, item, [...path, key]);
        });
      } else for (const [name, field] of Object.entries(def.shape)) visit(field, at[name], [...path, name]);
    } else {
      const issue = z.safeParse(part, at).error?.issues[0];
      const expected = issue?.code === "invalid_type" ? EXPECTED[issue.expected] : issue?.message;
      findings.push(finding("invalid-field", formatPath(path), expected ?? "present"));
    }
  }

  visit(schema, value, []);
  return findings;
}

export function fits(schema: z.core.$ZodType, value: unknown): boolean {
  return z.validate(schema, value);
}

function isStruct(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
