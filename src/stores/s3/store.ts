import { setTimeout as sleep } from "node:timers/promises";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import type { BackendStore } from "../backend.js";
import { attempt, PACE } from "../backends/attempt.js";
import { isSameState, md5 } from "../backends/bytes.js";
import { BackendRefusal, stateChanged, statusOf } from "../backends/failure.js";
import type { Connection } from "./connection.js";
import { ANY_STATE, Digest, type Expected } from "./digest.js";
import { isAccessDenied } from "./errors.js";
import type { Place } from "./layout.js";
import { lockAll } from "./locks.js";
import { S3Object, type StoredObject } from "./objects.js";
import type { Storage } from "./storage.js";
import { TableItem } from "./table.js";

export function s3Store(connection: Connection, place: Place, storage: Storage): BackendStore {
  const { bucket: Bucket, key, lockPath } = place;
  const objectAt = (Key: string, tags: string | undefined): S3Object =>
    new S3Object(connection.s3, { Bucket, Key }, storage, tags);
  const itemAt = (id: string): TableItem | undefined =>
    storage.table === undefined ? undefined : new TableItem(connection, storage.table, id);

  const object = objectAt(key, storage.stateTags);
  const locks = {
    file: storage.usesLockFile ? objectAt(`${key}.tflock`, storage.lockTags) : undefined,
    item: itemAt(lockPath),
  };
  const digestItem = itemAt(`${lockPath}-md5`);
  const digest = digestItem && new Digest(digestItem);

  let isLocked = false;
  let stored: StoredObject | undefined;
  let expected = ANY_STATE;
  const storedDigest = (): string => (stored ? md5(stored.bytes, "hex") : "");

  async function readDigest(): Promise<Expected> {
    try {
      return (await digest?.read()) ?? ANY_STATE;
    } catch (error) {
      // Like Terraform, a reader may go without access to the table.
      if (!isLocked && isAccessDenied(error)) return ANY_STATE;
      throw error;
    }
  }

  const name = `s3://${Bucket}/${key}`;
  return {
    name,
    identity: `${name} at ${connection.server}`,

    lock: async (record) => {
      await connection.ready();
      const lock = await lockAll(locks, { ...record, Path: lockPath }, place.workspace);
      isLocked = true;
      return lock;
    },

    read: async () => {
      await connection.ready();
      for (let tries = 0; ; tries++) {
        const reading = attempt("read the state", (signal) => object.get(signal), PACE.transfer);
        [stored, expected] = await Promise.all([reading, readDigest()]);
        if (expected.digests.length === 0 || expected.digests.includes(storedDigest())) {
          return stored?.bytes.length === 0 ? undefined : stored?.bytes;
        }
        // A write may be under way, or the server may be slow to show one.
        const pause = PACE.pauses[tries];
        if (pause === undefined) throw new Refusal(diagnose("digest-mismatch", "", `${lockPath}-md5`));
        await sleep(pause);
      }
    },

    recover: async () => {
      if (!expected.isPending) return;
      await digest?.resume(storedDigest());
      expected = { digests: [storedDigest()], isPending: false };
    },

    write: async (bytes) => {
      const [from, to] = [storedDigest(), md5(bytes, "hex")];
      const guard = expected.digests.length > 0 ? digest : undefined;
      if ((await guard?.suspend(from, to)) === false) throw stateChanged();
      try {
        await attempt("write the state", (signal) => replace(object, stored, bytes, signal), PACE.transfer);
      } catch (error) {
        // While it is unknown which state is stored, the digest must stay suspended. It does no harm if it has to.
        const isUnknown = error instanceof BackendRefusal && error.mayHaveActed;
        if (!isUnknown) await guard?.resume(from).catch(() => undefined);
        throw error;
      }
      await digest?.store(to);
    },
  };
}

/** The write is conditional even under a lock, since Terraform 0.11 ignores a lock file. */
async function replace(
  object: S3Object,
  old: StoredObject | undefined,
  bytes: Buffer,
  signal: AbortSignal,
): Promise<void> {
  try {
    await object.put(bytes, old ? { IfMatch: old.etag } : { IfNoneMatch: "*" }, signal);
  } catch (error) {
    if (![404, 412, 501].includes(statusOf(error) ?? 0)) throw error;
    // The other writer may be an earlier try of ours, and a server that only imitates S3 may refuse any condition.
    const now = await object.get(signal);
    if (isSameState(now?.bytes, bytes)) return;
    if (!isSameState(now?.bytes, old?.bytes)) throw stateChanged();
    await object.put(bytes, {}, signal);
  }
}
