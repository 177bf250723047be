import { fstatSync, type BigIntStats } from "node:fs";
import { diagnose, explain } from "../../diagnostics/diagnostic.js";
import { MAX_INPUT_BYTES } from "../../json/limits.js";
import { inputTooLarge } from "../../statefile/read.js";
import { readInto, STDIN, withOpenFile } from "../../system/descriptors.js";
import { Refusal, refusing } from "../../system/errors.js";

export const STANDARD_STREAM = "-";

export interface FileContents {
  readonly bytes: Buffer;
  readonly stats: BigIntStats;
}

/** Reads a whole file, or standard input, up to the limit. `place` is where a failure is reported. */
export function readInput(path: string, place = ""): FileContents {
  return refusing(
    (cause) => diagnose("read-failed", place, cause),
    () => (path === STANDARD_STREAM ? readDescriptor(STDIN) : withOpenFile(path, "r", readDescriptor)),
  );
}

function readDescriptor(descriptor: number): FileContents {
  const stats = fstatSync(descriptor, { bigint: true });
  // A pipe has no size. Memory that is never written costs nothing, so one buffer at the limit serves any.
  const size = stats.isFile() ? Number(stats.size) : MAX_INPUT_BYTES;
  if (size > MAX_INPUT_BYTES) throw new Refusal(explain(inputTooLarge()));
  const bytes = readInto(descriptor, Buffer.allocUnsafe(size + 1));
  if (bytes.length > size) {
    throw new Refusal(stats.isFile() ? diagnose("state-changed", "") : explain(inputTooLarge()));
  }
  return { bytes, stats };
}
