import { attempt } from "../backends/attempt.js";
import { BackendRefusal } from "../backends/failure.js";
import { unlockFailed } from "../backends/lock.js";
import { LockHeld, parseLockRecord, type Lock, type LockRecord } from "../store.js";
import { ABSENT, type Bucket } from "./bucket.js";

/** The lock is an object that is never encrypted with the state's key. Its generation is the lock's ID. */
export async function lockObject(
  bucket: Bucket,
  object: string,
  workspace: string,
  record: LockRecord,
): Promise<Lock> {
  const stored = Buffer.from(JSON.stringify({ ...record, Path: `gs://${bucket.name}/${object}` }));
  const lockAt = (id: string): Lock => ({
    id,
    release: () =>
      attempt("release the lock", (signal) => bucket.delete(object, id, signal)).catch((error: unknown) => {
        throw unlockFailed(error, id, workspace);
      }),
  });

  // After a lost answer, only the stored record tells whether the lock is ours.
  let doubt: BackendRefusal | undefined;
  let mayBeOurs = false as boolean;
  try {
    const generation = await attempt("lock the state", (signal, isRepeat) => {
      mayBeOurs = isRepeat;
      return bucket.put(object, stored, ABSENT, {}, signal);
    });
    if (generation !== undefined) return lockAt(generation);
  } catch (error) {
    if (!(error instanceof BackendRefusal && error.mayHaveActed)) throw error;
    doubt = error;
  }

  const found = await attempt("lock the state", (signal) => bucket.get(object, {}, signal)).catch(
    (error: unknown) => {
      // Terraform shows the generation when it meets the lock.
      throw mayBeOurs || doubt ? unlockFailed(error, "ID_THAT_TERRAFORM_PLAN_SHOWS", workspace) : error;
    },
  );
  if (found?.bytes.equals(stored)) return lockAt(found.version);
  throw doubt ?? new LockHeld(found ? { ...parseLockRecord(found.bytes), ID: found.version } : {});
}
