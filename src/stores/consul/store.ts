import type { BackendStore } from "../backend.js";
import { versioned } from "../backends/versioned.js";
import type { Consul, Step } from "./api.js";
import { lockKey } from "./lock.js";
import { readState } from "./read.js";
import { Write } from "./write.js";

interface StoreOptions {
  readonly key: string;
  readonly workspace: string;
  readonly isGzipped: boolean;
  readonly isLocking: boolean;
}

export function consulStore(
  consul: Consul,
  { key, workspace, isGzipped, isLocking }: StoreOptions,
): BackendStore {
  const { address, scope } = consul.connection;
  let guard: Step | undefined;
  return {
    name: `consul://${address.host}/${key}`,
    identity: JSON.stringify(["consul", address.href, scope, key]),
    async lock(record) {
      if (!isLocking) return undefined;
      const lock = await lockKey(consul, key, workspace, record);
      guard = lock.guard;
      return lock;
    },
    ...versioned({
      get: () => readState(consul, key),
      putIf: (bytes, version) => new Write(consul, key, version, guard).store(bytes, isGzipped),
    }),
  };
}
