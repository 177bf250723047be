import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../package.json" with { type: "json" };
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { RecordLeft } from "../stores/file/lock.js";
import { LockHeld, type Lock, type LockRecord } from "../stores/store.js";
import { explainFailure, Refusal } from "../system/errors.js";
import { printable } from "../util/text.js";
import { abandonOn } from "./abandon.js";
import type { Place, Turn } from "./run.js";

const OPERATION = "tfstate-upgrade";
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 2000];

/** A file that can't be locked has no half-finished write to hide. */
const HARMLESS_TO_READING: readonly Diagnostic["code"][] = ["lock-unavailable", "write-failed"];

/**
 * Reads a state and does the work under Terraform's lock, which it releases on every path.
 * If the lock is refused, and `needsNoWrite` says so of the stored bytes, the work is done without it.
 */
export async function withLock(
  turn: Turn,
  work: (stored: Buffer | undefined) => Promise<void>,
  needsNoWrite: (stored: Buffer) => boolean,
): Promise<void> {
  const { run, place, store } = turn;
  let lock: Lock | undefined;
  try {
    lock = await store.lock(newRecord());
  } catch (refusal) {
    // Whatever stops this read, the lock is the reason to give.
    const stored = mayReadAfter(refusal, turn)
      ? await abandonOn(run.signal, store.read()).catch(() => undefined)
      : undefined;
    if (stored && needsNoWrite(stored)) return work(stored);
    lock = await waitForLock(turn, refusal);
  }

  try {
    run.signal?.throwIfAborted();
    const stored = await abandonOn(run.signal, store.read());
    await store.recover?.();
    (await run.backups()).removeLeftovers(place.backupsAt);
    await work(stored);
  } finally {
    await lock?.release().catch((error: unknown) => {
      run.fail({ ...explainFailure(error), address: printable(place.name) });
    });
  }
}

function mayReadAfter(refusal: unknown, { store }: Turn): boolean {
  // A lock of our own may be that of a killed run, whose write only the next holder can finish.
  if (refusal instanceof LockHeld) return !store.recover || refusal.holder.Operation !== OPERATION;
  return refusal instanceof Refusal && HARMLESS_TO_READING.includes(refusal.diagnostic.code);
}

async function waitForLock({ run, place, store }: Turn, firstRefusal: unknown): Promise<Lock | undefined> {
  const deadline = performance.now() + (run.options.lockTimeout ?? 0);
  for (let refusal = firstRefusal, wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    if (!(refusal instanceof LockHeld)) throw refusal;
    const left = deadline - performance.now();
    if (left <= 0) throw new Refusal(explainLock(refusal, place));
    run.onProgress(place.name, "Waiting for the lock");
    // The timer's own error only wraps the reason of the signal.
    await sleep(Math.min(wait, left), undefined, { signal: run.signal }).catch(() => undefined);
    run.signal?.throwIfAborted();
    try {
      return await store.lock(newRecord());
    } catch (error) {
      refusal = error;
    }
  }
}

function newRecord(): LockRecord {
  // A user in a container often has no name.
  const user = process.env.USER ?? process.env.USERNAME ?? String(process.getuid?.() ?? "");
  return {
    ID: randomUUID(),
    Operation: OPERATION,
    Info: "",
    Who: `${user}@${hostname()}`,
    Version: manifest.version,
    Created: new Date().toISOString(),
    Path: "",
  };
}

function explainLock(refusal: LockHeld, { kind }: Place): Diagnostic {
  const field = (name: keyof LockRecord): string => refusal.holder[name] || "unknown";
  const holder =
    refusal.holder.Who || refusal.holder.ID
      ? `${field("Who")} (${field("Operation")}, since ${field("Created")}, lock ID ${field("ID")})`
      : "an unknown holder";
  const remedy =
    kind === "backend"
      ? "If it is gone, release its lock with `terraform force-unlock` in that workspace"
      : refusal instanceof RecordLeft
        ? "If it is gone and the lock is stale, add --force"
        : "It is still running, so --force does not override its lock";
  return diagnose("state-locked", "", holder, remedy);
}
