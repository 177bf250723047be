import { rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseLockRecord, type LockRecord } from "../store.js";
import { PRIVATE_MODE } from "./access.js";
import { readFileIfThere } from "./read.js";

// Terraform's lock on a file can't name its holder, so the holder leaves a record beside the state.

export function recordPathOf(statePath: string): string {
  return join(dirname(statePath), `.${basename(statePath).replace(/^\./, "")}.lock.info`);
}

export function readRecord(path: string): Partial<LockRecord> | undefined {
  try {
    const bytes = readFileIfThere(path);
    return bytes && parseLockRecord(bytes);
  } catch {
    // A record that is private to another user is a record all the same.
    return {};
  }
}

export function writeRecord(path: string, record: LockRecord): void {
  rmSync(path, { force: true });
  try {
    writeFileSync(path, JSON.stringify(record), { flag: "wx", mode: PRIVATE_MODE });
  } catch (error) {
    // A part of a record would look like another's.
    rmSync(path, { force: true });
    throw error;
  }
}

export function removeRecord(path: string, id: string): void {
  if (readRecord(path)?.ID === id) rmSync(path, { force: true });
}
