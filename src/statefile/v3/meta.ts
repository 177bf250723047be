import { finding, type Finding } from "../../diagnostics/finding.js";
import { normalize, type Normalization } from "../../json/normalize.js";
import { asGoFloat } from "../../json/numbers.js";
import { decodeObject } from "../../json/read.js";
import type { ObjectSlice } from "../../json/slice.js";
import { JsonNumber, type JsonObject, type JsonValue } from "../../json/value.js";
import { compactJson } from "../../json/write.js";
import type { Instance } from "../../model/state.js";
import { memoize, memoizeLast } from "../../util/collections.js";
import { narrow, parseGoUnsigned, type Integer } from "../../util/go-integer.js";
import { LIMITS, MAX_META_BYTES } from "../limits.js";

type Meta = Pick<Instance, "schemaVersion" | "private">;

const NO_META: Meta = { schemaVersion: 0, private: undefined };
const AS_GO_WRITES: Normalization = { text: (text) => text, number: asGoFloat };

/** Splits `meta` into the schema version and the provider's private data. Nothing, if a number is out of range. */
export type MetaUpgrader = (old: ObjectSlice | null | undefined) => Meta | undefined;

export function createMetaUpgrader(findings: Finding[]): MetaUpgrader {
  let room = MAX_META_BYTES;
  // The objects of one type nearly all have the same.
  const upgradeText = memoize((text: string) => {
    const bytes = Buffer.from(text);
    room -= bytes.length;
    if (room >= 0) return upgradeMeta(decodeObject(bytes));
    findings.push(finding("input-too-large", "", LIMITS.meta));
    return NO_META;
  });
  // The reader gives one slice for neighbours that are spelled alike.
  const upgrade = memoizeLast((old: ObjectSlice) => upgradeText(old.text()));
  return (old) => (old?.size && room >= 0 ? upgrade(old) : NO_META);
}

function upgradeMeta(old: JsonObject): Meta | undefined {
  const sniffed = sniffSchemaVersion(old.get("schema_version"));
  const schemaVersion = sniffed ?? 0;
  if (sniffed !== undefined && old.size === 1) return { schemaVersion, private: undefined };

  const rest = new Map(old);
  if (sniffed !== undefined) rest.delete("schema_version");
  const normal = normalize(rest, AS_GO_WRITES);
  if (normal === undefined) return undefined;
  return { schemaVersion, private: Buffer.from(compactJson(normal)).toString("base64") };
}

function sniffSchemaVersion(value: JsonValue | undefined): Integer | undefined {
  if (typeof value === "string") return parseGoUnsigned(value);
  if (!(value instanceof JsonNumber)) return undefined;
  const truncated = Math.trunc(Number(value.text));
  // Go converts the float to an unsigned integer, so a fraction is cut off and a negative number wraps round.
  const converted = Math.abs(truncated) < 2 ** 63 ? narrow(BigInt.asUintN(64, BigInt(truncated))) : undefined;
  return parseGoUnsigned(value.text) ?? converted;
}
