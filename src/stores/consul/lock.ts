import * as z from "zod/mini";
import { attempt } from "../backends/attempt.js";
import { expectJson } from "../backends/json.js";
import { takeLock } from "../backends/lock.js";
import { LockHeld, parseLockRecord, type Lock, type LockRecord } from "../store.js";
import { keyBelow, type Consul, type Step } from "./api.js";

/** Terraform's own terms. A killed run's lock ends with its session, after 15 to 30 seconds. */
const SESSION = { Name: "tfstate-upgrade", TTL: "15s", LockDelay: "5s" };
const RENEWAL_MILLISECONDS = 3000;
/** Consul's lock helper refuses a key without these flags. */
const LOCK_FLAGS = String(0x2ddccbc058a50c18n);

export interface ConsulLock extends Lock {
  /** Fails a transaction once the lock is no longer ours. */
  readonly guard: Step;
}

export async function lockKey(
  consul: Consul,
  stateKey: string,
  workspace: string,
  record: LockRecord,
): Promise<ConsulLock> {
  const [key, recordKey] = [keyBelow(stateKey, ".lock"), keyBelow(stateKey, ".lockinfo")];
  const { id, end } = await startSession(consul);
  const guard: Step = { Verb: "check-session", Key: key, Session: id };
  // `force-unlock` destroys the session that has the record's ID.
  const stored = JSON.stringify({ ...record, ID: id, Info: `consul session: ${id}`, Path: stateKey });

  let held: Lock | undefined;
  const release = async (): Promise<void> => {
    try {
      await held?.release();
    } finally {
      await end();
    }
  };
  try {
    held = await takeLock({
      id,
      workspace,
      take: async (signal) => {
        if (await consul.put(key, Buffer.alloc(0), { acquire: id, flags: LOCK_FLAGS }, signal)) return;
        throw new LockHeld(parseLockRecord((await consul.get(recordKey, signal))?.value));
      },
      // The end of the session would release the key too, but would bar everyone from it for the lock delay.
      release: async (signal) => {
        await consul.transact(
          [guard, { Verb: "delete", Key: recordKey }, { Verb: "delete", Key: key }],
          signal,
        );
      },
    });
    const save: Step = { Verb: "set", Key: recordKey, Value: Buffer.from(stored).toString("base64") };
    const failed = await attempt("lock the state", (signal) => consul.transact([guard, save], signal));
    if (failed.length > 0) throw new LockHeld({});
  } catch (error) {
    await release();
    throw error;
  }
  return { id, guard, release };
}

/** A session that is renewed until `end`. A renewal or an end that fails does no harm that the guard doesn't catch. */
async function startSession(consul: Consul): Promise<{ id: string; end: () => Promise<void> }> {
  const { ID: id } = await attempt("lock the state", async (signal) =>
    expectJson(
      z.object({ ID: z.guid() }),
      await consul.ask("PUT", "session/create", {}, signal, JSON.stringify(SESSION)),
    ),
  );
  const tell = async (verb: string): Promise<void> => {
    const signal = AbortSignal.timeout(RENEWAL_MILLISECONDS);
    await consul.ask("PUT", `session/${verb}/${id}`, {}, signal).catch(() => undefined);
  };
  const renewal = setInterval(() => void tell("renew"), RENEWAL_MILLISECONDS).unref();
  return {
    id,
    end: () => {
      clearInterval(renewal);
      return tell("destroy");
    },
  };
}
