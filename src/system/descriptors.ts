import { closeSync, openSync, readSync, writeSync, type BigIntStats } from "node:fs";
import { errorCode } from "./errors.js";

// Node's own standard streams are slow to load, and drop the rest of a short write to a file.

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Another process may have made a shared pipe or terminal non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) {
    written += whenReady(() => writeSync(descriptor, bytes, written));
  }
}

/** Reads until the buffer is full or the input ends, and gives the part that was filled. */
export function readInto(descriptor: number, buffer: Buffer): Buffer {
  let filled = 0;
  while (filled < buffer.length) {
    const count = whenReady(() => readSync(descriptor, buffer, filled, buffer.length - filled, null));
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

export function withOpenFile<T>(path: string, flags: string | number, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function isSameFile(a: BigIntStats, b: BigIntStats | undefined): boolean {
  return a.dev === b?.dev && a.ino === b.ino;
}
