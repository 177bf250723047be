import { createHash } from "node:crypto";
import { explain } from "../../diagnostics/diagnostic.js";
import { MAX_INPUT_BYTES } from "../../json/limits.js";
import { inputTooLarge } from "../../statefile/read.js";
import { Refusal } from "../../system/errors.js";

/** Reads a stream whole. It stops at the input limit, or at once if the announced length is past it. */
export async function download(stream: AsyncIterable<Uint8Array>, announcedLength = 0): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    // Leaving the loop closes the stream.
    if (Math.max(length, announcedLength) > MAX_INPUT_BYTES) throw new Refusal(explain(inputTooLarge()));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, length);
}

export function md5(bytes: Buffer, encoding: "hex" | "base64"): string {
  return createHash("md5").update(bytes).digest(encoding);
}

export function isSameState(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}
