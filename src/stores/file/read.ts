import { constants, fstatSync } from "node:fs";
import { diagnose, explain } from "../../diagnostics/diagnostic.js";
import { MAX_INPUT_BYTES } from "../../json/limits.js";
import { inputTooLarge } from "../../statefile/read.js";
import { readInto, STDIN, withOpenFile } from "../../system/descriptors.js";
import { ifExists, reading, Refusal } from "../../system/errors.js";

export const STANDARD_STREAM = "-";

const FIRST_PIECE_BYTES = 64 * 1024;

/** Reads a whole file, pipe or standard input, up to the limit. `place` is where a failure is reported. */
export function readInput(path: string, place = ""): Buffer {
  return reading(place, () => (path === STANDARD_STREAM ? readAny(STDIN) : withOpenFile(path, "r", readAny)));
}

/** Reads a regular file, if it is there. It never waits for a pipe, as no signal could end that wait. */
export function readFileIfThere(path: string): Buffer | undefined {
  const read = (descriptor: number): Buffer => {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Refusal(diagnose("read-failed", "", "it is not a regular file"));
    return readSized(descriptor, stats.size);
  };
  return reading("", () =>
    ifExists(() => withOpenFile(path, constants.O_RDONLY | constants.O_NONBLOCK, read)),
  );
}

function readAny(descriptor: number): Buffer {
  const stats = fstatSync(descriptor);
  return stats.isFile() ? readSized(descriptor, stats.size) : readStream(descriptor);
}

function readSized(descriptor: number, size: number): Buffer {
  checkSize(size);
  const bytes = readInto(descriptor, Buffer.allocUnsafe(size + 1));
  if (bytes.length > size) throw new Refusal(diagnose("state-changed", ""));
  return bytes;
}

function readStream(descriptor: number): Buffer {
  const pieces: Buffer[] = [];
  for (let total = 0; ;) {
    const room = Math.min(Math.max(total, FIRST_PIECE_BYTES), MAX_INPUT_BYTES + 1 - total);
    const piece = readInto(descriptor, Buffer.allocUnsafe(room));
    pieces.push(piece);
    total += piece.length;
    checkSize(total);
    if (piece.length < room) return Buffer.concat(pieces);
  }
}

function checkSize(size: number): void {
  if (size > MAX_INPUT_BYTES) throw new Refusal(explain(inputTooLarge()));
}
