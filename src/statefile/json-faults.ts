import { finding, type Finding } from "../diagnostics/finding.js";
import { MAX_NESTING, MAX_VALUES } from "../json/limits.js";
import { createLocator, type Position } from "../json/position.js";
import type { DuplicateKey } from "../json/read.js";
import type { JsonError } from "../json/scanner.js";
import { formatPath } from "../json/value.js";

function formatPosition({ line, column }: Position): string {
  return `line ${String(line)}, column ${String(column)}`;
}

export function explainJsonError({ fault, offset }: JsonError, bytes: Buffer): Finding {
  if (fault === "too-many-values") {
    return finding("input-too-large", "", `${String(MAX_VALUES)} JSON values`);
  }
  const place = formatPosition(createLocator(bytes)(offset));
  if (fault === "too-deep") return finding("nesting-too-deep", place, MAX_NESTING);
  if (fault === "lone-surrogate") {
    return finding("invalid-encoding", place, "an escape stands for half a character");
  }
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
    .map(({ path, key, offset }) => {
      const position = formatPosition(locate(offset));
      // The keys inside an output's value are part of that value.
      const outputs = path[0] === "modules" ? 2 : 0;
      const isInValue = path[outputs] === "outputs" && path[outputs + 2] === "value";
      return isInValue
        ? finding("duplicate-key", formatPath(path.slice(0, outputs + 3)), undefined, position)
        : finding("duplicate-key", formatPath(path), key, position);
    });
}
