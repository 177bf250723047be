import { attempt } from "../backends/attempt.js";
import type { TableItem } from "./table.js";

/** The MD5 digests that the state may have. With none, any state will do. */
export interface Expected {
  readonly digests: readonly string[];
  /** Whether a write of ours has begun and not finished. */
  readonly isPending: boolean;
}

export const ANY_STATE: Expected = { digests: [], isPending: false };

/**
 * The item with which Terraform detects a stale read. The object and the item can't change at once, and Terraform
 * refuses a state that doesn't match, but it accepts an item without a `Digest`. So for the time of a write, the item
 * holds the old and the new digest under another name. Terraform can read the state wherever the write stops, and our
 * next run can tell its own unfinished work from a mismatch that it must leave alone.
 */
export class Digest {
  constructor(private readonly item: TableItem) {}

  async read(): Promise<Expected> {
    const { Digest, PendingDigests } =
      (await attempt("read the state's digest", (signal) => this.item.get(signal))) ?? {};
    if (Digest !== undefined && /^[0-9a-f]{32}$/i.test(Digest)) {
      return { digests: [Digest.toLowerCase()], isPending: false };
    }
    return PendingDigests === undefined ? ANY_STATE : { digests: PendingDigests.split(" "), isPending: true };
  }

  /** False if another program has stored a digest since ours was read. */
  suspend(from: string, to: string): Promise<boolean> {
    const condition = ["attribute_not_exists(Digest) OR Digest = :value", from] as const;
    return attempt("prepare the state's digest", (signal) =>
      this.item.put({ PendingDigests: `${from} ${to}` }, condition, signal),
    );
  }

  /** Ends a suspension, unless another program has. */
  async resume(digest: string): Promise<void> {
    await attempt("put back the state's digest", (signal) =>
      this.item.put({ Digest: digest }, ["attribute_exists(PendingDigests)"], signal),
    );
  }

  async store(digest: string): Promise<void> {
    await attempt("store the digest of the state, which is written and which Terraform can read", (signal) =>
      this.item.put({ Digest: digest }, undefined, signal),
    );
  }
}
