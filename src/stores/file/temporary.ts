import { randomBytes } from "node:crypto";
import { constants, copyFileSync, fsyncSync, linkSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { withOpenFile, writeAll } from "../../system/descriptors.js";
import { errorCode, ifExists } from "../../system/errors.js";
import { keepOwner } from "./access.js";

/** Matches the name of a temporary file, and captures that of its state. */
export const TEMPORARY_NAME = /^\.(.+)\.[0-9a-f]{8}\.tfstate\.tmp$/s;

/** A free name beside a state. Whatever the state is called, `*.tfstate.*` in a `.gitignore` matches it. */
export function temporaryPathFor(statePath: string): string {
  return join(dirname(statePath), `.${basename(statePath)}.${randomBytes(4).toString("hex")}.tfstate.tmp`);
}

/** Writes and flushes a private file beside a state, with the state's owner, and removes it after `use`. */
export function withTemporary<T>(
  statePath: string,
  bytes: Buffer,
  use: (temporary: string, descriptor: number) => T,
): T {
  const temporary = temporaryPathFor(statePath);
  const stats = ifExists(() => statSync(statePath));
  return withOpenFile(temporary, "wx", (descriptor) => {
    try {
      if (stats) keepOwner(descriptor, stats);
      writeAll(descriptor, bytes);
      fsyncSync(descriptor);
      return use(temporary, descriptor);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

/** Gives a whole file a second name, unless that name is taken. */
export function claim(temporary: string, name: string): boolean {
  try {
    linkSync(temporary, name);
    return true;
  } catch {
    // FAT volumes and some shared folders have no hard links. If the name is taken, the copy says so too.
  }
  try {
    copyFileSync(temporary, name, constants.COPYFILE_EXCL);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  withOpenFile(name, "r+", fsyncSync);
  return true;
}

export function flushFolderOf(path: string): void {
  try {
    withOpenFile(dirname(path), "r", fsyncSync);
  } catch {
    // Windows and some network file systems can't flush a folder. The files themselves are flushed.
  }
}
