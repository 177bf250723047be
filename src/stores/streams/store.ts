import { STDOUT, writeAll } from "../../system/descriptors.js";
import { untilPipeCloses, writing } from "../../system/errors.js";
import type { Sink } from "../../json/output.js";
import type { Store } from "../store.js";

export const STANDARD_OUTPUT = "standard output";

/** Writes piece by piece, so that a large result is never whole in memory. */
export function writeToStandardOutput(produce: (sink: Sink) => void): void {
  writing(STANDARD_OUTPUT, () => {
    untilPipeCloses(() => {
      produce((chunk) => {
        writeAll(STDOUT, chunk);
      });
    });
  });
}

/** A state that came through a pipe, which gives it only once and takes nothing back. */
export function createStreamStore(name: string, received: Buffer): Store {
  return {
    name,
    lock: () => Promise.resolve(undefined),
    read: () => Promise.resolve(received),
    write: () => Promise.reject(new TypeError("A pipe can't be replaced.")),
  };
}
