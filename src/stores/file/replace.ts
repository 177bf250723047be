import {
  constants,
  copyFileSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  linkSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { diagnose } from "../../diagnostics/diagnostic.js";
import type { Sink } from "../../json/output.js";
import { readInto, withOpenFile, writeAll } from "../../system/descriptors.js";
import type { FileContents } from "./read.js";
import { errorCode, ifExists, Refusal, refusing } from "../../system/errors.js";

export const PRIVATE_MODE = 0o600;

export interface Replacement {
  /** With no link left to follow. */
  readonly path: string;
  /** What the file held when it was read, if it was there. */
  readonly original: FileContents | undefined;
  readonly mode: number;
  readonly write: (sink: Sink) => void;
  /** Throws to call the replacement off. It runs as late as can be. */
  readonly lastCheck: () => void;
}

/** Backs a file up, then replaces it in one step. It gives the path of the backup. */
export function replaceFile({ path, original, mode, write, lastCheck }: Replacement): string | undefined {
  const backup = original && backUp(path, original);
  const progress = { isReplaced: false };
  try {
    withTemporary(path, original, write, (temporary, descriptor) => {
      if (!stillHolds(path, original?.bytes)) throw new Refusal(diagnose("state-changed", ""));
      lastCheck();
      renameSync(temporary, path);
      progress.isReplaced = true;
      // Only now, so that a kill never leaves a temporary file that others can read.
      fchmodSync(descriptor, mode);
    });
  } finally {
    if (backup !== undefined && !progress.isReplaced) rmSync(backup, { force: true });
  }
  flushFolderOf(path);
  return backup;
}

/** The backup gets its name only once it is whole, and never one that is taken. */
function backUp(path: string, original: FileContents): string {
  const write = (sink: Sink): void => {
    sink(original.bytes);
  };
  const backup = withTemporary(path, original, write, (temporary) => {
    for (let time = Math.floor(Date.now() / 1000); ; time++) {
      const name = `${path}.${String(time)}.backup`;
      if (claim(temporary, name)) return name;
    }
  });
  flushFolderOf(path);
  return backup;
}

function claim(temporary: string, name: string): boolean {
  try {
    try {
      linkSync(temporary, name);
    } catch (error) {
      // FAT volumes and some shared folders have no hard links.
      if (errorCode(error) === "EEXIST") throw error;
      copyFileSync(temporary, name, constants.COPYFILE_EXCL);
      withOpenFile(name, "r+", fsyncSync);
    }
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** Writes and flushes a private file beside `path`, with the original's owner, and removes it after `use`. */
function withTemporary<T>(
  path: string,
  original: FileContents | undefined,
  write: (sink: Sink) => void,
  use: (temporary: string, descriptor: number) => T,
): T {
  const temporary = join(
    dirname(path),
    `.tfstate-upgrade-${String(process.pid)}-${Math.random().toString(36).slice(2)}.tmp`,
  );
  return withOpenFile(temporary, "wx", (descriptor) => {
    try {
      if (original) keepOwner(descriptor, original);
      write((chunk) => {
        writeAll(descriptor, chunk);
      });
      fsyncSync(descriptor);
      return use(temporary, descriptor);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

function keepOwner(descriptor: number, { stats }: FileContents): void {
  const own = fstatSync(descriptor, { bigint: true });
  if (own.uid === stats.uid && own.gid === stats.gid) return;
  refusing(
    (cause) => diagnose("write-failed", "", `only its owner or root can keep its owner and group: ${cause}`),
    () => {
      fchownSync(descriptor, Number(stats.uid), Number(stats.gid));
    },
  );
}

/** Compares bytes, as a file's times are too coarse to show a quick change. */
function stillHolds(path: string, bytes: Buffer | undefined): boolean {
  const isSame = ifExists(() =>
    withOpenFile(path, "r", (descriptor) => {
      const buffer = Buffer.allocUnsafe(Math.min((bytes?.length ?? 0) + 1, 1 << 20));
      for (let offset = 0; bytes; offset += buffer.length) {
        const chunk = readInto(descriptor, buffer);
        if (!chunk.equals(bytes.subarray(offset, offset + buffer.length))) return false;
        if (chunk.length < buffer.length) return true;
      }
      return false;
    }),
  );
  return isSame ?? bytes === undefined;
}

function flushFolderOf(path: string): void {
  try {
    withOpenFile(dirname(path), "r", fsyncSync);
  } catch {
    // Windows and some network file systems can't flush a folder. The files themselves are flushed.
  }
}
