import { STDOUT, writeAll } from "../../system/descriptors.js";
import { untilPipeCloses, writing } from "../../system/errors.js";
import type { Store } from "../store.js";

export const STANDARD_OUTPUT = "standard output";

/** A state that came through a pipe, which gives it only once, or that goes to standard output. */
export function createStreamStore(name: string, received?: Buffer): Store {
  return {
    name,
    lock: () => Promise.resolve(undefined),
    read: () => Promise.resolve(received),
    write: (content) =>
      Promise.resolve().then(() => {
        writing(STANDARD_OUTPUT, () => {
          untilPipeCloses(() => {
            content((chunk) => {
              writeAll(STDOUT, chunk);
            });
          });
        });
      }),
  };
}
