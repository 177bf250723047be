import type { BackendStore } from "../backend.js";
import { attempt, PACE } from "../backends/attempt.js";
import { versioned } from "../backends/versioned.js";
import { ABSENT, type Bucket, type Encryption } from "./bucket.js";
import { lockObject } from "./lock.js";

export function gcsStore(
  bucket: Bucket,
  object: string,
  workspace: string,
  encryption: Encryption,
): BackendStore {
  return {
    name: `gs://${bucket.name}/${object}`,
    identity: JSON.stringify(["gcs", bucket.endpoint.origin, bucket.name, object]),
    lock: (record) => lockObject(bucket, `${object.replace(/\.tfstate$/, "")}.tflock`, workspace, record),
    ...versioned<string>({
      get: () => attempt("read the state", (signal) => bucket.get(object, encryption, signal), PACE.transfer),
      putIf: (bytes, generation = ABSENT) =>
        attempt(
          "write the state",
          async (signal) => (await bucket.put(object, bytes, generation, encryption, signal)) !== undefined,
          PACE.transfer,
        ),
    }),
  };
}
