import { Buffer } from "node:buffer";

/** All that `produce` writes, in one piece. A chunk is only valid during its call, so each is copied. */
export function gather(produce: (sink: (chunk: Uint8Array) => void) => void): Buffer {
  const chunks: Buffer[] = [];
  produce((chunk) => chunks.push(Buffer.from(chunk)));
  return Buffer.concat(chunks);
}
