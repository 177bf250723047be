import { diagnose } from "../diagnostics/diagnostic.js";
import type { Content } from "../stores/store.js";
import { explainFailure, Refusal } from "../system/errors.js";
import type { Turn } from "./run.js";

/** Backs up what a locked store holds, writes, and reads back. A signal stops it before the backup, or not at all. */
export async function replaceState(
  turn: Turn,
  original: Buffer | undefined,
  content: Content,
): Promise<void> {
  const { run, place, store, draft } = turn;
  const next = producedOnce(content);
  const backups = await run.backups();
  await new Promise(setImmediate);
  run.signal?.throwIfAborted();
  const backup =
    original &&
    (run.options.restore
      ? backups.saveUndone(place.backupsAt, original)
      : backups.save(place.backupsAt, original, next));
  draft.set({ backup: backup ?? null });

  const failure = await store.write(next).then(() => undefined, explainFailure);
  const stored = await store.read().catch((error: unknown) => {
    draft.add([failure ?? [], explainFailure(error)].flat());
    throw new Refusal(diagnose("write-unconfirmed", "", "it can't be read back"));
  });
  if (stored && holds(stored, next)) {
    // The write arrived and only its answer was lost, or a later part of it.
    if (failure) await store.recover?.();
    return;
  }
  if (!failure) throw new Refusal(diagnose("write-unconfirmed", "", "other bytes are there now"));

  // A request that got no answer may still take effect.
  if (backup !== undefined && failure.code !== "backend-failed") {
    backups.discard(backup);
    draft.set({ backup: null });
  }
  throw new Refusal(failure);
}

export function holds(bytes: Buffer, content: Content): boolean {
  const compared = { length: 0, isSame: true };
  content((chunk) => {
    compared.isSame &&= bytes.subarray(compared.length, compared.length + chunk.length).equals(chunk);
    compared.length += chunk.length;
  });
  return compared.isSame && compared.length === bytes.length;
}

/** The digest, the write and the comparison all need the bytes. */
function producedOnce(content: Content): Content {
  const chunks: Buffer[] = [];
  content((chunk) => chunks.push(Buffer.from(chunk)));
  return (sink) => {
    for (const chunk of chunks) sink(chunk);
  };
}
