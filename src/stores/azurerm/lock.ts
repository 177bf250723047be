import type { BlobGetPropertiesResponse, BlockBlobClient, Metadata } from "@azure/storage-blob";
import { attempt } from "../backends/attempt.js";
import { parseLockRecord, takeLock } from "../backends/lock.js";
import { LockHeld, type Lock, type LockRecord } from "../store.js";
import { LEASE_GONE, unless } from "./errors.js";

const RECORD = "terraformlockid";
const INFINITE = -1;
const OVERTAKEN = [
  "ConditionNotMet",
  "LeaseIdMissing",
  "LeaseAlreadyPresent",
  "LeaseIsBreakingAndCannotBeAcquired",
];

/**
 * Leases the blob, if there is one. `force-unlock` works only while the blob's metadata holds the lock's record, so
 * unlike Terraform we store the record before the lease and remove it after. Without a lease, it stops nobody.
 */
export async function leaseBlob(
  blob: BlockBlobClient,
  workspace: string,
  record: LockRecord,
): Promise<Lock | undefined> {
  const lease = blob.getBlobLeaseClient(record.ID);
  const stored = Buffer.from(
    JSON.stringify({ ...record, Path: `${blob.containerName}/${blob.name}` }),
  ).toString("base64");
  const look = (abortSignal: AbortSignal): Promise<BlobGetPropertiesResponse | undefined> =>
    unless(["BlobNotFound"], blob.getProperties({ abortSignal }));

  let isAbsent = false as boolean;
  const take = async (abortSignal: AbortSignal): Promise<void> => {
    const found = await look(abortSignal);
    isAbsent = !found;
    if (!found) return;
    if (found.leaseStatus === "locked") {
      const holder = parseLockRecord(Buffer.from(found.metadata?.[RECORD] ?? "", "base64"));
      // Terraform may have leased the blob just after we stored our record, and not yet have stored its own.
      if (holder.ID !== record.ID) throw new LockHeld(holder);
    }
    const metadata = { ...found.metadata, [RECORD]: stored };
    const marked =
      found.metadata?.[RECORD] === stored
        ? found
        : await unless(
            OVERTAKEN,
            blob.setMetadata(metadata, { conditions: { ifMatch: found.etag }, abortSignal }),
          );
    // To ask again for a lease that is ours already succeeds.
    const leased =
      marked &&
      (await unless(
        OVERTAKEN,
        lease.acquireLease(INFINITE, { conditions: { ifMatch: marked.etag }, abortSignal }),
      ));
    if (!leased) throw new LockHeld({});
  };

  const removeRecord = async (abortSignal: AbortSignal): Promise<void> => {
    const found = await look(abortSignal);
    if (found?.metadata?.[RECORD] !== stored) return;
    const rest: Metadata = Object.fromEntries(
      Object.entries(found.metadata).filter(([name]) => name !== RECORD),
    );
    await unless(OVERTAKEN, blob.setMetadata(rest, { conditions: { ifMatch: found.etag }, abortSignal }));
  };
  const tidy = (): Promise<void> => attempt("remove the lock's record", removeRecord).catch(() => undefined);

  const lock = await takeLock({
    id: record.ID,
    workspace,
    take,
    release: async (abortSignal) => {
      await unless([...LEASE_GONE, "BlobNotFound"], lease.releaseLease({ abortSignal }));
    },
  }).catch(async (error: unknown) => {
    if (!(error instanceof LockHeld)) await tidy();
    throw error;
  });
  return isAbsent ? undefined : { id: lock.id, release: () => lock.release().then(tidy) };
}
