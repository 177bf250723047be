import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import { shellQuote } from "../../util/text.js";
import { LockHeld, type Lock } from "../store.js";
import { attempt, type Operation } from "./attempt.js";
import { BackendRefusal } from "./failure.js";

export function unlockFailed(error: unknown, id: string, workspace: string): Refusal {
  const reason = error instanceof BackendRefusal ? error.failure.reason : "the request failed";
  const command = `TF_WORKSPACE=${shellQuote(workspace)} terraform force-unlock ${shellQuote(id)}`;
  return new Refusal(diagnose("unlock-failed", "", reason, command));
}

export interface LockRequests {
  /** The `ID` of the record that `take` stores. */
  readonly id: string;
  readonly workspace: string;
  /** One try. It throws `LockHeld` with the stored record, even if that is ours. */
  readonly take: Operation<void>;
  /** One try. It succeeds, and changes nothing, if the lock is free or another's. */
  readonly release: Operation<void>;
}

/** Takes a lock so that a request whose answer was lost leaves none behind. */
export async function takeLock({ id, workspace, take, release }: LockRequests): Promise<Lock> {
  const lock: Lock = {
    id,
    release: () =>
      attempt("release the lock", release).catch((error: unknown) => {
        throw unlockFailed(error, id, workspace);
      }),
  };
  try {
    await attempt("lock the state", take);
  } catch (error) {
    if (error instanceof LockHeld && error.holder.ID === id) return lock;
    if (error instanceof BackendRefusal && error.mayHaveActed) await lock.release();
    throw error;
  }
  return lock;
}
