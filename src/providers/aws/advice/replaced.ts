import type { ArgumentAdvice } from "../../tables.js";
import { goneIn2, goneIn3 } from "./gone-by-3.js";
import { goneIn4, goneIn5, goneIn6 } from "./gone-since-4.js";

/** Arguments that are gone, and what takes their place. The catalogue has those that nothing replaces. */
export const replacedArguments = (): ArgumentAdvice[] =>
  Object.entries({
    "2.0.0": goneIn2(),
    "3.0.0": goneIn3(),
    "4.0.0": goneIn4(),
    "5.0.0": goneIn5(),
    "6.0.0": goneIn6(),
  }).flatMap(([since, rows]) =>
    rows.map(([types, path, replacement, details]) => ({
      kind: "removed" as const,
      types: types.split(" ").map((name) => `aws_${name}`),
      path,
      since,
      replacement,
      ...details,
    })),
  );
