import { finding, failure, type Finding, type Outcome } from "../diagnostics/finding.js";
import { asBuffer, toUtf8 } from "../json/encoding.js";
import { UNKNOWN_FIELDS } from "../json/layout.js";
import { MAX_INPUT_BYTES } from "../json/limits.js";
import { findJsonError, readField, readJson } from "../json/read.js";
import { JsonError } from "../json/scanner.js";
import { formatPath, JsonNumber } from "../json/value.js";
import { checkBackend } from "./backend.js";
import { recognizeBinary, recognizeEnvelope, recognizeJson, recognizeText } from "./other-files.js";
import { explainDuplicates, explainJsonError } from "./json-faults.js";
import { LIMITS } from "./limits.js";
import { checkUnknownFields } from "./unknown-fields.js";
import { stateV1, type StateV1 } from "./v1/schema.js";
import { stateV2, type StateV2 } from "./v2/schema.js";
import { stateV3, type StateV3 } from "./v3/schema.js";
import { stateV4, type StateV4 } from "./v4/schema.js";

export type Format = 1 | 2 | 3 | 4;

export type Stored =
  | { readonly format: 1; readonly state: StateV1 }
  | { readonly format: 2; readonly state: StateV2 }
  | { readonly format: 3; readonly state: StateV3 }
  | { readonly format: 4; readonly state: StateV4 };

const SCHEMAS = { 1: stateV1, 2: stateV2, 3: stateV3, 4: stateV4 };

export function inputTooLarge(): Finding {
  return finding("input-too-large", "", LIMITS.bytes);
}

/** The input as plain UTF-8. */
export function decodeInput(input: string | Uint8Array): Outcome<Buffer | undefined> {
  if (Buffer.byteLength(input) > MAX_INPUT_BYTES) return failure(inputTooLarge());
  const binary = typeof input === "string" ? undefined : recognizeBinary(asBuffer(input));
  if (binary) return failure(binary);
  const bytes = toUtf8(input);
  if (!bytes) {
    return failure(finding("invalid-encoding", "", "it is neither UTF-8, nor UTF-16 with a byte-order mark"));
  }
  const other = recognizeText(bytes);
  if (other) return failure(other);
  if (bytes.every((byte) => byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09)) {
    return failure(finding("empty-input", ""));
  }
  return { value: bytes, findings: [] };
}

/** Reads a state in whichever format it has, and checks its shape. */
export function readStored(bytes: Buffer): Outcome<Stored | undefined> {
  const version = readField(bytes, "version");
  if (version instanceof JsonError) return failure(explainJsonError(version, bytes));
  if (!(version instanceof JsonNumber && /^[1-4]$/.test(version.text))) return failure(explainNoState(bytes));

  const format = Number(version.text) as Format;
  const document = readJson(bytes, SCHEMAS[format]);
  if (document instanceof JsonError) return failure(explainJsonError(document, bytes));
  const envelope = recognizeEnvelope(
    (name) => document.unknownFields.find(({ path, key }) => path.length === 0 && key === name)?.value,
  );
  if (envelope) return failure(envelope);

  const stored = document.misfits.length === 0 ? ({ format, state: document.value } as Stored) : undefined;
  if (stored && isBare(stored) && document.unknownFields.length > 0) {
    return failure(finding("not-a-state", "", 'it has a "version", but none of a state\'s other fields'));
  }
  const findings = [
    ...explainDuplicates(document.duplicates, bytes),
    ...document.misfits.map(({ path, expected }) => finding("invalid-field", formatPath(path), expected)),
    ...checkUnknownFields(document.unknownFields, format, bytes),
    ...(stored && stored.format !== 4 ? checkBackend(stored.state) : []),
  ];
  return { value: stored, findings };
}

/** Many other files have a small `version` too. */
function isBare({ state }: Stored): boolean {
  return Object.keys(state).every((name) => name === "version" || name === UNKNOWN_FIELDS);
}

function explainNoState(bytes: Buffer): Finding {
  const error = findJsonError(bytes);
  if (error) return explainJsonError(error, bytes);
  return recognizeJson((name) => {
    const value = readField(bytes, name);
    return value instanceof JsonError ? undefined : value;
  });
}

/** The lineage of what may be a state, even a damaged one. The empty string if it shows none. */
export function readLineage(input: Uint8Array): string {
  const bytes = toUtf8(input) ?? asBuffer(input);
  const lineage = readField(bytes, "lineage");
  return typeof lineage === "string" ? lineage : "";
}
