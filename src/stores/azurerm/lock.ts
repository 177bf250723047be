import type { BlobGetPropertiesResponse, BlockBlobClient, Metadata } from "@azure/storage-blob";
import { attempt } from "../backends/attempt.js";
import { takeLock } from "../backends/lock.js";
import { LockHeld, parseLockRecord, type Lock, type LockRecord } from "../store.js";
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
  const described = { ...record, Path: `${blob.containerName}/${blob.name}` };
  const stored = Buffer.from(JSON.stringify(described)).toString("base64");
  const etag = await attempt("lock the state", (signal) => storeRecord(blob, stored, signal));
  if (etag === undefined) return undefined;

  const lease = blob.getBlobLeaseClient(record.ID);
  const tidy = (): Promise<void> =>
    attempt("remove the lock's record", (signal) => removeRecord(blob, stored, signal)).catch(
      () => undefined,
    );
  try {
    const { id, release } = await takeLock({
      id: record.ID,
      workspace,
      // To ask again for a lease that is ours already succeeds.
      take: async (abortSignal) => {
        const request = lease.acquireLease(INFINITE, { conditions: { ifMatch: etag }, abortSignal });
        if (!(await unless(OVERTAKEN, request))) throw new LockHeld({});
      },
      release: async (abortSignal) => {
        await unless([...LEASE_GONE, "BlobNotFound"], lease.releaseLease({ abortSignal }));
      },
    });
    return { id, release: () => release().then(tidy) };
  } catch (error) {
    await tidy();
    throw error;
  }
}

/** Gives the entity tag of the blob with our record, or nothing if there is no blob. */
async function storeRecord(
  blob: BlockBlobClient,
  stored: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const found = await propertiesOf(blob, signal);
  if (!found) return undefined;
  // An earlier try has stored it, and its answer was lost.
  if (found.metadata?.[RECORD] === stored) return found.etag;
  if (found.leaseStatus === "locked") {
    throw new LockHeld(parseLockRecord(Buffer.from(found.metadata?.[RECORD] ?? "", "base64")));
  }
  const etag = await replaceMetadata(blob, found, { ...found.metadata, [RECORD]: stored }, signal);
  if (etag === undefined) throw new LockHeld({});
  return etag;
}

async function removeRecord(blob: BlockBlobClient, stored: string, signal: AbortSignal): Promise<void> {
  const found = await propertiesOf(blob, signal);
  if (found?.metadata?.[RECORD] !== stored) return;
  const rest = Object.entries(found.metadata).filter(([name]) => name !== RECORD);
  await replaceMetadata(blob, found, Object.fromEntries(rest), signal);
}

function propertiesOf(
  blob: BlockBlobClient,
  abortSignal: AbortSignal,
): Promise<BlobGetPropertiesResponse | undefined> {
  return unless(["BlobNotFound"], blob.getProperties({ abortSignal }));
}

/** Gives the new entity tag, or nothing if the blob has been changed or leased since it was `found`. */
async function replaceMetadata(
  blob: BlockBlobClient,
  found: BlobGetPropertiesResponse,
  metadata: Metadata,
  abortSignal: AbortSignal,
): Promise<string | undefined> {
  const options = { conditions: { ifMatch: found.etag }, abortSignal };
  return (await unless(OVERTAKEN, blob.setMetadata(metadata, options)))?.etag;
}
