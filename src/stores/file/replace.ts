import { fstatSync, linkSync, renameSync, rmSync, writeSync } from "node:fs";
import { diagnose, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { readInto, withOpenFile } from "../../system/descriptors.js";
import { ifExists, Refusal } from "../../system/errors.js";
import { keepAccess } from "./access.js";
import type { FileLock } from "./lock.js";
import { claim, flushFolderOf, temporaryPathFor, withTemporary } from "./temporary.js";

export interface Replacement {
  readonly lock: FileLock;
  /** What the file held when it was read, if it was there. */
  readonly original: Buffer | undefined;
  readonly bytes: Buffer;
  /** Whether the result is for its owner alone, whoever could read the file before. */
  readonly isPrivate: boolean;
  readonly force: boolean;
}

/** Replaces a locked file in one step. It gives a warning if someone has lost access. */
export function replaceFile({
  lock,
  original,
  bytes,
  isPrivate,
  force,
}: Replacement): Diagnostic | undefined {
  const { path } = lock;
  const changed = (): Refusal => new Refusal(diagnose("state-changed", ""));
  const warning = withTemporary(path, bytes, (temporary, descriptor) => {
    if (!original) {
      if (!claim(temporary, path)) throw changed();
      return undefined;
    }
    // An editor, or Terraform with -lock=false, takes no notice of the lock.
    if (!stillHolds(path, original) || !lock.isInForce()) throw changed();
    const narrowed = isPrivate
      ? undefined
      : withOpenFile(path, "r", (state) => keepAccess(state, descriptor, lock.libc));
    takeName(temporary, lock, force);
    return narrowed;
  });
  flushFolderOf(path);
  return warning;
}

/**
 * A Terraform that waits for the lock keeps the old file open. Once it had the lock, it would apply to that file, and
 * its result would be lost. So the old file is made unreadable as a state, unless it lives on under another name.
 */
function takeName(temporary: string, lock: FileLock, force: boolean): void {
  const old = lock.descriptor;
  lock.extendTo(temporary);
  if (old !== undefined && fstatSync(old).nlink > 1) {
    takeNameFromLink(temporary, lock, old, force);
    return;
  }
  renameSync(temporary, lock.path);
  if (old !== undefined) spoil(old);
}

/** A file with other hard links must stay as it is, so nobody may be waiting for it. */
function takeNameFromLink(temporary: string, lock: FileLock, old: number, force: boolean): void {
  const mayBeWaitedFor = (): boolean => lock.libc?.isOpenElsewhere(old) ?? !force;
  const refusal = new Refusal(diagnose("state-hard-linked", ""));
  if (mayBeWaitedFor()) throw refusal;

  const wayBack = temporaryPathFor(lock.path);
  linkSync(lock.path, wayBack);
  try {
    renameSync(temporary, lock.path);
    // Only from now on can nobody open the old file by the state's name.
    if (!mayBeWaitedFor()) return;
    renameSync(wayBack, lock.path);
    if (lock.descriptor !== undefined) spoil(lock.descriptor);
    throw refusal;
  } finally {
    rmSync(wayBack, { force: true });
  }
}

/** The file is not emptied, since Terraform would take that for a state with no objects. */
function spoil(descriptor: number): void {
  writeSync(descriptor, "Replaced by tfstate-upgrade. Run Terraform again.\n", 0);
}

/** Compares bytes, as a file's times are too coarse to show a quick change. */
function stillHolds(path: string, bytes: Buffer): boolean {
  const isSame = ifExists(() =>
    withOpenFile(path, "r", (descriptor) => {
      const buffer = Buffer.allocUnsafe(Math.min(bytes.length + 1, 1 << 20));
      for (let offset = 0; ; offset += buffer.length) {
        const chunk = readInto(descriptor, buffer);
        if (!chunk.equals(bytes.subarray(offset, offset + buffer.length))) return false;
        if (chunk.length < buffer.length) return true;
      }
    }),
  );
  return isSame ?? false;
}
