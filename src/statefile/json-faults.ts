import { finding, type Finding } from "../diagnostics/finding.js";
import { MAX_NESTING } from "../json/limits.js";
import { createLocator, type Position } from "../json/position.js";
import type { DuplicateKey } from "../json/read.js";
import type { JsonError } from "../json/scanner.js";
import { formatPath } from "../json/value.js";
import { LIMITS } from "./limits.js";

export function formatPosition({ line, column }: Position): string {
  return `line ${String(line)}, column ${String(column)}`;
}

export function explainJsonError({ fault, offset }: JsonError, bytes: Buffer): Finding {
  const place = formatPosition(createLocator(bytes)(offset));
  if (fault === "too-deep") return finding("nesting-too-deep", place, MAX_NESTING);
  if (fault === "lone-surrogate") {
    return finding("invalid-encoding", place, "an escape stands for half a character");
  }
  if (fault !== "syntax") return finding("input-too-large", "", LIMITS[fault]);
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(bytes.toString("latin1", offset, offset + 7))) {
    return finding("merge-conflict", place);
  }
  // An editor adds a line feed to a file that was cut off inside a string.
  const endsHere = bytes.length - offset <= 2 && bytes.toString("latin1", offset).trim() === "";
  return finding(endsHere ? "truncated-json" : "invalid-json", place);
}

export function explainDuplicates(duplicates: readonly DuplicateKey[], bytes: Buffer): Finding[] {
  const locate = createLocator(bytes);
  return duplicates
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ path, key, offset }) =>
      finding("duplicate-key", formatPath(path), key, formatPosition(locate(offset))),
    );
}
