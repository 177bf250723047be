import { existsSync } from "node:fs";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { writing } from "../../system/errors.js";
import type { Store } from "../store.js";
import type { FileLock } from "./lock.js";
import { readFileIfThere } from "./read.js";

export interface FileOptions {
  /** Whether to go on after a record that no lock backs, and where there are no locks. */
  readonly force: boolean;
  /** Whether to write for the owner alone, instead of keeping the file's access. */
  readonly isPrivate: boolean;
  readonly warn: (warning: Diagnostic) => void;
}

/** A state in a file. A run that only reads loads none of the code for locks and writes. */
export function createFileStore(path: string, { force, isPrivate, warn }: FileOptions): Store {
  let held: FileLock | undefined;
  let original: Buffer | undefined;
  return {
    name: path,

    async lock(record) {
      const { FileLock } = await import("./lock.js");
      // A file that isn't there yet is created in one exclusive step, which needs no lock.
      const libc = existsSync(path) ? await (await import("../../system/libc.js")).loadLibc() : undefined;
      const lock = writing("", () => new FileLock(path, libc, record, force));
      writing("", () => {
        lock.take();
      });
      held = lock;
      const release = (): void => {
        held = original = undefined;
        lock.release();
      };
      return {
        id: record.ID,
        release: () =>
          later(() => {
            writing("", release);
          }),
      };
    },

    read: () =>
      later(() => {
        const bytes = readFileIfThere(path);
        // The bytes are kept only for a write, since a run may have thousands of states.
        if (held) original = bytes;
        return bytes;
      }),

    async write(bytes) {
      const { replaceFile } = await import("./replace.js");
      const lock = held;
      if (!lock) throw new Error("A file is only written under its lock.");
      const warning = writing("", () => replaceFile({ lock, original, bytes, isPrivate, force }));
      if (warning) warn(warning);
    },
  };
}

/** Files are quickest to handle synchronously. This turns a throw into the rejection that a store owes. */
function later<T>(operation: () => T): Promise<T> {
  return Promise.resolve().then(operation);
}
