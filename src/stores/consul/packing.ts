import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod/mini";
import { diagnose, explain } from "../../diagnostics/diagnostic.js";
import { MAX_INPUT_BYTES } from "../../json/limits.js";
import { readField } from "../../json/read.js";
import { JsonNumber } from "../../json/value.js";
import { inputTooLarge } from "../../statefile/read.js";
import { errorCode, Refusal } from "../../system/errors.js";
import { isOlder } from "../../util/version.js";
import { parseJson } from "../../util/foreign-json.js";
import { keyBelow } from "./api.js";

/** Consul's limit on a value, unless its operator has changed it. */
export const CHUNK_BYTES = 524_288;

const MANIFEST = z.object({ "current-hash": z.string(), chunks: z.array(z.string()) });
/** What stands at a state's key when the state itself is in chunks. */
export type Manifest = z.infer<typeof MANIFEST>;

export function parseManifest(value: Buffer): Manifest | undefined {
  return parseJson(MANIFEST, value);
}

export function chunkFolder(stateKey: string, hash: string): string {
  return keyBelow(stateKey, `tfstate.${hash}/`);
}

/** A restored state must fit where Go's own compression made it fit, so this takes the best level. */
export function compress(state: Buffer): Buffer {
  return gzipSync(state, { level: 9 });
}

/** Terraform goes by the first byte, whatever its `gzip` setting says. */
export function unpack(payload: Buffer): Buffer {
  if (payload[0] !== 0x1f) return payload;
  try {
    return gunzipSync(payload, { maxOutputLength: MAX_INPUT_BYTES });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw new Refusal(explain(inputTooLarge()));
    throw damaged("its compressed form is damaged");
  }
}

export function damaged(cause: string): Refusal {
  const remedy = "Run the command again if Terraform was writing it, or else restore it from a backup";
  return new Refusal(diagnose("backend-failed", "", "read the state", cause, remedy));
}

/** Chunks came with Terraform 0.14. A state for 1.x is stamped 0.13.0 or later. */
export function isForOldTerraform(state: Buffer): boolean {
  const format = readField(state, "version");
  if (!(format instanceof JsonNumber) || format.text !== "4") return true;
  const stamp = readField(state, "terraform_version");
  return typeof stamp === "string" && isOlder(stamp, "0.13.0");
}
