import { finding, type Finding } from "../diagnostics/finding.js";
import { foldCase } from "../json/layout.js";
import { createLocator } from "../json/position.js";
import type { UnknownField } from "../json/read.js";
import { formatPath, isJsonList, isJsonObject, type JsonPath, type JsonValue } from "../json/value.js";
import { formatPosition } from "./json-faults.js";

/** The fields that hold objects, or an object's attributes, in one format or another. */
const HOLDERS = new Set([
  "modules",
  "resources",
  "instances",
  "primary",
  "deposed",
  "tainted",
  "attributes",
  "attributes_flat",
]);

export function checkUnknownFields(
  fields: readonly UnknownField[],
  format: number,
  bytes: Buffer,
): Finding[] {
  const locate = createLocator(bytes);
  return fields.flatMap(({ path, key, value, offset }) => {
    const isLegacy = format < 4;
    // Format 4 keeps unknown fields, but Terraform would still not see objects under a legacy name.
    const holdsObjects = isLegacy
      ? mayHoldObjects(key, value, path[2] === "resources")
      : path.length <= 2 && isHolder(key, value);
    if (!holdsObjects && !isLegacy) return [];
    const code = holdsObjects ? "unknown-field-with-objects" : "unknown-field";
    return canBeNamed(path, key)
      ? finding(code, formatPath([...path, key]), `"${key}"`, format)
      : finding(code, formatPath(path), `like the one at ${formatPosition(locate(offset))}`, format);
  });
}

/** In a resource, an output or a backend block, a field that nobody knows may be a map's key that has slipped a level. */
function canBeNamed(path: JsonPath, key: string): boolean {
  return path.length === 0 || (path.length === 2 && path[0] === "modules") || HOLDERS.has(foldCase(key));
}

function isHolder(key: string, value: JsonValue): boolean {
  const isFilled = isJsonList(value) ? value.length > 0 : isJsonObject(value) && value.size > 0;
  return isFilled && HOLDERS.has(foldCase(key));
}

/** Inside a resource, anything with an `id` may be an object under a misspelt name. */
function mayHoldObjects(key: string, value: JsonValue, inResource: boolean): boolean {
  if (isHolder(key, value)) return true;
  if (isJsonList(value)) return value.some((item) => mayHoldObjects("", item, inResource));
  if (!isJsonObject(value)) return false;
  return [...value].some(
    ([name, item]) => (inResource && foldCase(name) === "id") || mayHoldObjects(name, item, inResource),
  );
}
