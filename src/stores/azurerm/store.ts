import type { BlobDownloadResponseParsed, BlockBlobClient } from "@azure/storage-blob";
import { Refusal } from "../../system/errors.js";
import { attempt, PACE } from "../backends/attempt.js";
import { download, md5 } from "../backends/bytes.js";
import { RequestFailure } from "../backends/failure.js";
import { lockLost, versioned, type Versioned } from "../backends/versioned.js";
import type { Store } from "../store.js";
import { LEASE_GONE, serviceCode, unless } from "./errors.js";
import { leaseBlob } from "./lock.js";

/** The entity tag, with what a write must send again if it is not to be lost. */
type Version = Pick<
  BlobDownloadResponseParsed,
  "etag" | "metadata" | "cacheControl" | "contentDisposition" | "contentLanguage"
>;

const CHANGED = ["ConditionNotMet", "BlobAlreadyExists", "BlobNotFound", "LeaseIdMissing"];

export function blobStore(
  blob: BlockBlobClient,
  workspace: string,
  takesSnapshots: boolean,
): Omit<Store, "name"> {
  let leaseId: string | undefined;

  async function putIf(bytes: Buffer, version: Version | undefined): Promise<boolean> {
    const conditions = version ? { leaseId, ifMatch: version.etag } : { leaseId, ifNoneMatch: "*" };
    const underLease = (
      action: string,
      request: (abortSignal: AbortSignal) => Promise<unknown>,
    ): Promise<boolean> =>
      attempt(
        action,
        (abortSignal) =>
          unless(CHANGED, request(abortSignal)).then(Boolean, (error: unknown) => {
            throw LEASE_GONE.includes(serviceCode(error) ?? "") ? lockLost() : error;
          }),
        PACE.transfer,
      );
    if (takesSnapshots && version) {
      const snapshot = (abortSignal: AbortSignal): Promise<unknown> =>
        blob.createSnapshot({ conditions, abortSignal });
      if (!(await underLease("take a snapshot of the state", snapshot))) return false;
    }
    const blobHTTPHeaders = {
      blobContentType: "application/json",
      blobContentMD5: Buffer.from(md5(bytes, "hex"), "hex"),
      blobCacheControl: version?.cacheControl,
      blobContentDisposition: version?.contentDisposition,
      blobContentLanguage: version?.contentLanguage,
    };
    return underLease("write the state", (abortSignal) =>
      blob.upload(bytes, bytes.length, {
        conditions,
        metadata: version?.metadata,
        blobHTTPHeaders,
        abortSignal,
      }),
    );
  }

  return {
    async lock(record) {
      const lock = await leaseBlob(blob, workspace, record);
      leaseId = lock?.id;
      return lock;
    },
    ...versioned({
      get: () => attempt("read the state", (signal) => get(blob, signal), PACE.transfer),
      putIf,
    }),
  };
}

async function get(blob: BlockBlobClient, abortSignal: AbortSignal): Promise<Versioned<Version> | undefined> {
  const answer = await unless(["BlobNotFound"], blob.download(0, undefined, { abortSignal }));
  if (!answer) return undefined;
  const body = answer.readableStreamBody as AsyncIterable<Buffer>;
  const bytes = await download(body, answer.contentLength).catch((error: unknown) => {
    // The SDK's errors for a body that ends early don't say that another try may succeed.
    throw error instanceof Refusal ? error : new RequestFailure("the connection failed", undefined, true);
  });
  return { bytes, version: answer };
}
