import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** UTF-8 without a byte-order mark, or nothing if the input isn't valid text. Plain UTF-8 is not copied. */
export function toUtf8(input: string | Uint8Array): Buffer | undefined {
  if (typeof input === "string") return input.isWellFormed() ? toUtf8(Buffer.from(input)) : undefined;
  const encoding = getBOMEncoding(input);
  if (encoding === null) return isUtf8(input) ? asBuffer(input) : undefined;
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(input));
  } catch {
    return undefined;
  }
}
