import { RequestFailure } from "../backends/failure.js";
import { takeLock } from "../backends/lock.js";
import { unexpected, type Answer } from "../backends/request.js";
import { LockHeld, parseLockRecord, type Lock, type LockRecord } from "../store.js";

export interface Endpoint {
  readonly url: URL;
  readonly method: string;
}

export interface Locking {
  readonly lock: Endpoint;
  readonly unlock: Endpoint;
}

type Post = (endpoint: Endpoint, body: Buffer, signal: AbortSignal) => Promise<Answer>;

export function lockOverHttp(record: LockRecord, { lock, unlock }: Locking, post: Post): Promise<Lock> {
  const body = Buffer.from(JSON.stringify(record));
  let isOurs = false;

  /** Nothing if the server agreed, and otherwise whoever holds the lock. */
  async function ask(endpoint: Endpoint, signal: AbortSignal): Promise<Partial<LockRecord> | undefined> {
    const answer = await post(endpoint, body, signal);
    if (answer.status === 409 || answer.status === 423) return parseLockRecord(answer.body);
    if (answer.status !== 200) throw unexpected(answer);
    return undefined;
  }
  const isAnother = (holder?: Partial<LockRecord>): boolean =>
    Boolean(holder?.ID) && holder?.ID !== record.ID;
  const unnamed = new RequestFailure("the server doesn't say who holds the lock");

  return takeLock({
    id: record.ID,
    workspace: "default",
    take: async (signal, isRepeat) => {
      const holder = await ask(lock, signal);
      if (holder && !holder.ID && isRepeat) throw unnamed;
      if (holder && holder.ID !== record.ID) throw new LockHeld(holder);
      isOurs = true;
    },
    release: async (signal, isRepeat) => {
      // A server may unlock for anyone. In doubt, asking for the lock again is the only way to learn whose it is.
      if (isRepeat || !isOurs) {
        const holder = await ask(lock, signal);
        if (isAnother(holder)) return;
        if (holder && !holder.ID && !isOurs) throw unnamed;
      }
      const holder = await ask(unlock, signal);
      if (holder && !isAnother(holder)) throw new RequestFailure("the server refused to unlock");
      isOurs = false;
    },
  });
}
