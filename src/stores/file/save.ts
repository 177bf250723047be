import {
  chmodSync,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  type BigIntStats,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { readLineage } from "../../statefile/read.js";
import type { Upgraded } from "../../upgrade/pipeline.js";
import { STDOUT, writeAll } from "../../system/descriptors.js";
import { readInput, type FileContents } from "./read.js";
import { PRIVATE_MODE, replaceFile } from "./replace.js";
import { checkUnlocked } from "./state-lock.js";
import { errorCode, ifExists, Refusal, refusing } from "../../system/errors.js";

// The three places that a state can go to. Saving to a file gives the path of the backup, if one was made.

export function saveInPlace(
  path: string,
  original: FileContents,
  result: Upgraded,
  force: boolean,
): string | undefined {
  return writing("", () => {
    const lastCheck = checkLockNow(path, force);
    if (!result.changed) return undefined;
    checkRegular(original.stats, "");
    const mode = Number(original.stats.mode) & 0o7777;
    return replaceFile({ path: followLinks(path), original, mode, write: result.write, lastCheck });
  });
}

export function saveAs(
  path: string,
  input: FileContents,
  result: Upgraded,
  force: boolean,
): string | undefined {
  return writing(path, () => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (stats) checkNotInput(stats, input, path);
    if (stats) checkRegular(stats, path);
    const original = stats && readInput(path, path);
    if (original && (readLineage(original.bytes) || result.lineage) !== result.lineage) {
      throw new Refusal(diagnose("lineage-mismatch", path));
    }
    if (original && holdsResult(original.bytes, result)) {
      chmodSync(path, PRIVATE_MODE);
      return undefined;
    }
    const lastCheck = checkLockNow(path, force);
    return replaceFile({
      path: followLinks(path),
      original,
      mode: PRIVATE_MODE,
      write: result.write,
      lastCheck,
    });
  });
}

export function saveToStandardOutput(input: FileContents, result: Upgraded): void {
  const place = "standard output";
  writing(place, () => {
    checkNotInput(fstatSync(STDOUT, { bigint: true }), input, place);
    untilPipeCloses(() => {
      result.write((chunk) => {
        writeAll(STDOUT, chunk);
      });
    });
  });
}

/** A reader that has closed the pipe has all that it wants. */
export function untilPipeCloses(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (errorCode(error) !== "EPIPE" && errorCode(error) !== "ECONNRESET") throw error;
  }
}

export function writing<T>(place: string, operation: () => T): T {
  return refusing((cause) => diagnose("write-failed", place, cause), operation);
}

/** Refuses a locked state, and gives the same check to run again just before the replacement. */
function checkLockNow(path: string, force: boolean): () => void {
  const check = (): void => {
    if (!force) checkUnlocked(path);
  };
  check();
  return check;
}

function checkNotInput(stats: BigIntStats, input: FileContents, place: string): void {
  if (stats.isFile() && stats.dev === input.stats.dev && stats.ino === input.stats.ino) {
    throw new Refusal(diagnose("output-is-input", place));
  }
}

/** A rename over a device or a pipe would replace the device itself. */
function checkRegular(stats: BigIntStats, place: string): void {
  if (!stats.isFile()) throw new Refusal(diagnose("write-failed", place, "it is not a regular file"));
}

function holdsResult(bytes: Buffer, result: Upgraded): boolean {
  const compared = { length: 0, isSame: true };
  result.write((chunk) => {
    compared.isSame &&= bytes.subarray(compared.length, compared.length + chunk.length).equals(chunk);
    compared.length += chunk.length;
  });
  return compared.isSame && compared.length === bytes.length;
}

/** The path that a link leads to, even if nothing is there yet. Any other path stays as the user wrote it. */
function followLinks(path: string): string {
  if (!ifExists(() => lstatSync(path))?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}
