import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import type { Store } from "../store.js";
import { stateChanged } from "./failure.js";

export interface Versioned<Version> {
  readonly bytes: Buffer;
  readonly version: Version;
}

export interface VersionedRequests<Version> {
  readonly get: () => Promise<Versioned<Version> | undefined>;
  /** Stores the bytes if the state is still at that version, or still absent, and says whether it was. */
  readonly putIf: (bytes: Buffer, version: Version | undefined) => Promise<boolean>;
}

/** Reading and writing for a server that has a conditional write. */
export function versioned<Version>({
  get,
  putIf,
}: VersionedRequests<Version>): Pick<Store, "read" | "write"> {
  let lastRead: Version | undefined;
  return {
    async read() {
      const found = await get();
      lastRead = found?.version;
      // Terraform takes an empty object for no state.
      return found?.bytes.length ? found.bytes : undefined;
    },
    async write(bytes) {
      if (await putIf(bytes, lastRead)) return;
      // The conflict may be with an earlier try of ours, whose answer was lost.
      if (!(await get())?.bytes.equals(bytes)) throw stateChanged();
    },
  };
}

/** For a server that refuses the write of one whose lock has been broken or has run out. */
export function lockLost(): Refusal {
  const remedy = "Run the command again once nothing else is using the state";
  return new Refusal(diagnose("backend-failed", "", "write the state", "our lock on it was lost", remedy));
}
