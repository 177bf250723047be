import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { isSameFile } from "../../system/descriptors.js";
import { ifExists, Refusal, refusing } from "../../system/errors.js";
import type { Libc } from "../../system/libc.js";
import { distinct } from "../../util/collections.js";
import { LockHeld, type LockRecord } from "../store.js";
import { followLinks } from "./links.js";
import { readRecord, recordPathOf, removeRecord, writeRecord } from "./lock-record.js";

/** There is a record, but the system knows of no lock. Its holder is gone, or on a machine whose locks we can't see. */
export class RecordLeft extends LockHeld {}

/** Terraform's lock on one state file, with the record that names us. */
export class FileLock {
  /** With no link left to follow. */
  readonly path: string;
  /** The descriptors that hold the lock: the file as it was found, then each that has replaced it. */
  private readonly descriptors: number[] = [];
  private readonly recordPaths: readonly string[];
  private wasAbsent = false;

  constructor(
    givenPath: string,
    readonly libc: Libc | undefined,
    private readonly record: LockRecord,
    private readonly force: boolean,
  ) {
    this.path = followLinks(givenPath);
    // Terraform puts the record beside the name that it was given, which may be either.
    this.recordPaths = distinct([givenPath, this.path].map(recordPathOf));
  }

  /** Nothing, if there was no file, or if the user has forced a write where there are no locks. */
  get descriptor(): number | undefined {
    return this.descriptors.at(-1);
  }

  take(): void {
    try {
      this.lockFile();
      // Under the real lock, a record of our own kind can only be that of a run that was killed.
      const left = this.holders().find(({ Operation }) => Operation !== this.record.Operation);
      if (left && !this.force) throw new RecordLeft(left);
      if (this.wasAbsent) return;
      for (const path of this.recordPaths) writeRecord(path, { ...this.record, Path: this.path });
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** Locks a file that is about to take the state's name, so that the name is never free. */
  extendTo(path: string): void {
    if (this.descriptor !== undefined) this.hold(openSync(path, "r+"));
  }

  /** Whether the state's name still leads to what was locked. */
  isInForce(): boolean {
    const stats = ifExists(() => statSync(this.path, { bigint: true }));
    if (this.descriptor === undefined) return this.wasAbsent === (stats === undefined);
    return isSameFile(fstatSync(this.descriptor, { bigint: true }), stats);
  }

  release(): void {
    try {
      for (const path of this.recordPaths) removeRecord(path, this.record.ID);
    } finally {
      this.close();
    }
  }

  private lockFile(): void {
    // Another run may replace the file between our open and our lock.
    do {
      this.close();
      const stats = ifExists(() => statSync(this.path));
      this.wasAbsent = stats === undefined;
      if (!stats) return;
      // A rename over a device or a pipe would replace the device itself.
      if (!stats.isFile()) throw new Refusal(diagnose("write-failed", "", "it is not a regular file"));
      try {
        this.hold(openSync(this.path, "r+"));
      } catch (error) {
        const isUnavailable = error instanceof Refusal && error.diagnostic.code === "lock-unavailable";
        if (!isUnavailable || !this.force) throw error;
        // Windows can't replace a file that is open.
        this.close();
      }
    } while (!this.isInForce());
  }

  private hold(descriptor: number): void {
    this.descriptors.push(descriptor);
    const { libc } = this;
    if (!libc) {
      const cause = `the library for locks, koffi, is missing or has none for ${process.platform} on ${process.arch}`;
      throw new Refusal(diagnose("lock-unavailable", "", cause));
    }
    const isTaken = refusing(
      (cause) => diagnose("lock-unavailable", "", `the file system gives no lock: ${cause}`),
      () => libc.tryLock(descriptor),
    );
    if (!isTaken) throw new LockHeld(this.holders()[0] ?? {});
  }

  private holders(): Partial<LockRecord>[] {
    return this.recordPaths.flatMap((path) => readRecord(path) ?? []);
  }

  private close(): void {
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor);
  }
}
