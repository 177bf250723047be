import { RequestFailure, statusOf } from "../backends/failure.js";
import { takeLock, type LockRequests } from "../backends/lock.js";
import { LockHeld, parseLockRecord, type Lock, type LockRecord } from "../store.js";
import type { S3Object } from "./objects.js";
import type { TableItem } from "./table.js";

type Requests = Pick<LockRequests, "take" | "release">;

export interface Locks {
  readonly file: S3Object | undefined;
  readonly item: TableItem | undefined;
}

/** Takes the locks that are configured, in Terraform's order, and either all of them or none. */
export async function lockAll(
  { file, item }: Locks,
  record: LockRecord,
  workspace: string,
): Promise<Lock | undefined> {
  const held: Lock[] = [];
  const release = async (): Promise<void> => {
    const results = await Promise.allSettled(held.map((lock) => lock.release()));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  };
  try {
    for (const requests of [file && fileLock(file, record), item && tableLock(item, record)]) {
      if (requests) held.push(await takeLock({ id: record.ID, workspace, ...requests }));
    }
  } catch (error) {
    await release();
    throw error;
  }
  return held.length > 0 ? { id: record.ID, release } : undefined;
}

/** What to throw when a lock could not be created, given the record that is there now. */
function refused(stored: Buffer | string | undefined): Error {
  if (stored === undefined) return new RequestFailure("the lock keeps changing hands", 409, true);
  return new LockHeld(parseLockRecord(stored));
}

function fileLock(file: S3Object, record: LockRecord): Requests {
  return {
    take: async (signal) => {
      try {
        await file.put(Buffer.from(JSON.stringify(record)), { IfNoneMatch: "*" }, signal);
      } catch (error) {
        throw statusOf(error) === 412 ? refused((await file.get(signal))?.bytes) : error;
      }
    },
    release: async (signal) => {
      if (parseLockRecord((await file.get(signal))?.bytes).ID === record.ID) await file.delete(signal);
    },
  };
}

function tableLock(item: TableItem, record: LockRecord): Requests {
  const Info = JSON.stringify(record);
  return {
    take: async (signal) => {
      if (await item.put({ Info }, ["attribute_not_exists(LockID)"], signal)) return;
      const stored = await item.get(signal);
      throw refused(stored && (stored.Info ?? ""));
    },
    release: async (signal) => {
      await item.delete(["Info = :value", Info], signal);
    },
  };
}
