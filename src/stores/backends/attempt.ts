import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../system/errors.js";
import { LockHeld } from "../store.js";
import { asFailure, BackendRefusal, timedOut } from "./failure.js";

/** In milliseconds. */
export const PACE = {
  /** The pause before each further try. Up to half is taken off at random, so that parallel requests spread out. */
  pauses: [100, 400, 1500, 4000],
  request: 30_000,
  /** For a request that carries a state. */
  transfer: 600_000,
};

/** `isRepeat` says that an earlier try may have taken effect, so that a conflict may be with ourselves. */
export type Operation<T> = (signal: AbortSignal, isRepeat: boolean) => Promise<T>;

/**
 * Runs a request with bounded retries and time-outs, so an SDK's own retries should be off. `action` completes "Can't".
 * A `Refusal` or `LockHeld` passes through at once, and any other failure ends as a `BackendRefusal`.
 */
export async function attempt<T>(action: string, operation: Operation<T>, limit = PACE.request): Promise<T> {
  let mayHaveActed = false;
  for (let tries = 0; ; tries++) {
    try {
      const isRepeat = mayHaveActed;
      return await within(limit, (signal) => operation(signal, isRepeat));
    } catch (error) {
      // An inner attempt, such as a sign-in, has given up. What matters is whether this request may have acted.
      if (error instanceof BackendRefusal) {
        throw new BackendRefusal(error.action, error.failure, mayHaveActed);
      }
      if (error instanceof Refusal || error instanceof LockHeld) throw error;
      const failure = asFailure(error);
      mayHaveActed ||= failure.isUncertain;
      const pause = PACE.pauses[tries];
      if (!failure.isTransient || pause === undefined) {
        throw new BackendRefusal(action, failure, mayHaveActed);
      }
      await sleep(pause * (1 - Math.random() / 2));
    }
  }
}

/** The race bounds even a step that ignores the signal, such as an SDK's search for credentials. */
async function within<T>(limit: number, operation: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(timedOut());
      controller.abort();
    }, limit);
  });
  try {
    return await Promise.race([operation(controller.signal), expiry]);
  } finally {
    clearTimeout(timer);
  }
}
