import { createHash } from "node:crypto";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writing } from "../../system/errors.js";
import { groupBy, memoize } from "../../util/collections.js";
import { followLinks } from "./links.js";
import { readFileIfThere } from "./read.js";
import { claim, flushFolderOf, TEMPORARY_NAME, withTemporary } from "./temporary.js";

const BACKUP_NAME = /^(.+)\.(\d{9,12})\.backup$/s;

/** The digests of a backup and of what replaced it. They lie beside it, in the format of `sha256sum`. */
export interface Receipt {
  readonly backup: string;
  readonly written: string;
}

export interface Backup {
  readonly path: string;
  /** Release 0.1.0 left none, and neither does `terraform state`, whose backups have names of the same form. */
  readonly receipt: Receipt | undefined;
}

export function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** The files that runs leave beside a state or, for a state in a backend, beside a path that stands for it. */
export class Backups {
  /** A folder is listed once, however many states it holds. */
  private readonly namesByState = memoize((folder: string) =>
    groupBy(listFolder(folder), (name) => (BACKUP_NAME.exec(name) ?? TEMPORARY_NAME.exec(name))?.[1]),
  );

  /** Saves the bytes that `written` is about to replace. */
  save(statePath: string, original: Buffer, written: Buffer): string {
    return writing("", () => {
      const path = followLinks(statePath);
      const backup = saveCopy(path, original, "backup", (this.timesOf(path)[0] ?? 0) + 1);
      const lines = `${digestOf(original)}  ${basename(backup)}\n${digestOf(written)}  ${basename(path)}\n`;
      try {
        withTemporary(path, Buffer.from(lines), (temporary) => {
          renameSync(temporary, receiptPathOf(backup));
        });
      } catch (error) {
        this.discard(backup);
        throw error;
      }
      flushFolderOf(path);
      return backup;
    });
  }

  /** Saves the bytes that a restore is about to replace, under a name that no restore will take for a backup. */
  saveUndone(statePath: string, upgraded: Buffer): string {
    return writing("", () => {
      const copy = saveCopy(followLinks(statePath), upgraded, "undone", 0);
      flushFolderOf(copy);
      return copy;
    });
  }

  /** Removes a copy of bytes that were not replaced after all. */
  discard(copy: string): void {
    writing("", () => {
      rmSync(copy, { force: true });
      if (BACKUP_NAME.test(copy)) rmSync(receiptPathOf(copy), { force: true });
    });
  }

  /** The newest backup that is known to be ours, or else the newest of all. */
  findLast(statePath: string): Backup | undefined {
    const path = followLinks(statePath);
    const backups = this.timesOf(path).map((time) => {
      const backup = `${path}.${String(time)}.backup`;
      return { path: backup, receipt: readReceipt(backup) };
    });
    return backups.find(({ receipt }) => receipt) ?? backups[0];
  }

  /** Removes the temporary files of a run that was killed. The state must be locked. */
  removeLeftovers(statePath: string): void {
    writing("", () => {
      const path = followLinks(statePath);
      for (const name of this.namesOf(path)) {
        if (TEMPORARY_NAME.test(name)) rmSync(join(dirname(path), name), { force: true });
      }
    });
  }

  private namesOf(path: string): readonly string[] {
    return this.namesByState(dirname(path)).get(basename(path)) ?? [];
  }

  /** The times in the names of a state's backups, the newest first. */
  private timesOf(path: string): number[] {
    const times = this.namesOf(path).flatMap((name) => BACKUP_NAME.exec(name)?.[2] ?? []);
    return times.map(Number).sort((a, b) => b - a);
  }
}

/** The copy gets its name only once it is whole, and never one that is taken. A slow clock can't make it look old. */
function saveCopy(path: string, bytes: Buffer, ending: string, earliest: number): string {
  return withTemporary(path, bytes, (temporary) => {
    for (let time = Math.max(Math.floor(Date.now() / 1000), earliest); ; time++) {
      const name = `${path}.${String(time)}.${ending}`;
      if (claim(temporary, name)) return name;
    }
  });
}

function receiptPathOf(backup: string): string {
  return join(dirname(backup), `.${basename(backup, ".backup")}.sha256`);
}

function readReceipt(path: string): Receipt | undefined {
  const [backup, written] =
    readFileIfThere(receiptPathOf(path))
      ?.toString()
      .match(/^[0-9a-f]{64}(?= )/gm) ?? [];
  return backup && written ? { backup, written } : undefined;
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The folder may be missing, or closed to listing. A write there will say what is wrong, if anything is.
    return [];
  }
}
