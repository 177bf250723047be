import { finding, type Finding } from "../diagnostics/finding.js";
import { isJsonObject, JsonNumber, type JsonValue } from "../json/value.js";

/** Names the binary files that people mistake for a state. */
export function recognizeBinary(input: Buffer): Finding | undefined {
  const start = input.toString("latin1", 0, 8);
  if (start.startsWith("\x1f\x8b")) return finding("gzip-input", "");
  if (start.startsWith("PK\x03\x04")) {
    return finding("plan-file", "", "a zip archive, such as a saved plan file");
  }
  if (start.startsWith("tfplan")) return finding("plan-file", "", "a saved plan file");
  if (start.startsWith("tfstate") && !start.startsWith("tfstate-")) return finding("binary-state", "");
  if (start.startsWith("\xff\xfe\0\0") || start.startsWith("\0\0\xfe\xff")) {
    return finding("invalid-encoding", "", "it is UTF-32");
  }
  if (start.startsWith("{\0") || start.startsWith("\0{")) {
    return finding("invalid-encoding", "", "it looks like UTF-16 without a byte-order mark");
  }
  return undefined;
}

/** Says what a JSON document is, given that its `version` names no format that we read. */
export function recognizeJson(field: (name: string) => JsonValue | undefined): Finding {
  const has = (name: string): boolean => field(name) !== undefined;
  const version = field("version");
  if (has("encrypted_data")) return finding("encrypted-state", "");
  if (version instanceof JsonNumber && /^\d{1,9}$/.test(version.text)) {
    return finding("unsupported-format", "$.version", version.text);
  }
  if (has("format_version")) {
    if (has("planned_values") || has("resource_changes")) {
      return finding("plan-file", "", "a plan, as `terraform show -json` prints it");
    }
    if (!isJsonObject(field("provider_schemas"))) return finding("show-json", "");
  }
  const cause = version === undefined ? 'it has no "version"' : 'its "version" is not a whole number';
  return finding("not-a-state", "", cause);
}
