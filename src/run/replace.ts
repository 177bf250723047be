import { diagnose } from "../diagnostics/diagnostic.js";
import { explainFailure, Refusal } from "../system/errors.js";
import type { Turn } from "./run.js";

/** Backs up what a locked store holds, writes, and reads back. A signal stops it before the backup, or not at all. */
export async function replaceState(turn: Turn, original: Buffer | undefined, next: Buffer): Promise<void> {
  const { run, place, store, draft } = turn;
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
  if (stored?.equals(next)) {
    // The write arrived and only its answer was lost, or a later part of it.
    if (failure) await store.recover?.();
    return;
  }
  if (!failure) throw new Refusal(diagnose("write-unconfirmed", "", "other bytes are there now"));

  // Only a file is sure to be untouched. In a backend, a request that got no answer may have acted, or may yet.
  if (backup !== undefined && place.kind === "file") {
    backups.discard(backup);
    draft.set({ backup: null });
  }
  throw new Refusal(failure);
}
