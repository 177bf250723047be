import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import { attempt } from "../backends/attempt.js";
import { md5 } from "../backends/bytes.js";
import { BackendRefusal } from "../backends/failure.js";
import { lockLost } from "../backends/versioned.js";
import type { Consul, Step } from "./api.js";
import {
  CHUNK_BYTES,
  chunkFolder,
  compress,
  isForOldTerraform,
  parseManifest,
  type Manifest,
} from "./packing.js";
import { readEntry, type Version } from "./read.js";

const WRITE = "write the state";

/** The write of one state over the version that was read. Each way of storing says whether that was still there. */
export class Write {
  constructor(
    private readonly consul: Consul,
    private readonly key: string,
    private readonly over: Version | undefined,
    private readonly guard: Step | undefined,
  ) {}

  async store(state: Buffer, isGzipped: boolean): Promise<boolean> {
    // The same state is there already. Its chunks have the same keys, so writing them would break it for a while.
    if (this.over?.hash !== undefined && this.over.hash === md5(state, "hex")) return false;

    const payload = isGzipped ? compress(state) : state;
    if (isForOldTerraform(state)) return this.inOneValue(payload, isGzipped ? undefined : state);
    const stored = payload.length <= CHUNK_BYTES ? await ifItFits(this.commit(payload)) : undefined;
    return stored ?? this.inChunks(payload, md5(state, "hex"));
  }

  /** Every Terraform reads gzip whatever its setting, so that is the last resort for one that reads no chunks. */
  private async inOneValue(payload: Buffer, compressible?: Buffer): Promise<boolean> {
    const stored = (await ifItFits(this.commit(payload))) ?? (await ifItFits(this.commitDirectly(payload)));
    if (stored !== undefined) return stored;
    if (compressible) return this.inOneValue(compress(compressible));
    const cause =
      "it is too large for one Consul value, even compressed, and Terraform before 0.14 reads no chunks";
    throw new Refusal(
      diagnose("backend-failed", "", WRITE, cause, "Raise Consul's kv_max_value_size, or upgrade for 1.x"),
    );
  }

  private async inChunks(payload: Buffer, hash: string): Promise<boolean> {
    const manifest: Manifest = { chunks: [], "current-hash": hash };
    for (let start = 0; start < payload.length; start += CHUNK_BYTES) {
      const key = chunkFolder(this.key, hash) + String(manifest.chunks.length);
      const chunk = payload.subarray(start, start + CHUNK_BYTES);
      await attempt(WRITE, (signal) => this.consul.put(key, chunk, {}, signal));
      manifest.chunks.push(key);
    }
    // After a failure the chunks stay, as the commit may yet land. The next run writes the same keys.
    if (await this.commit(Buffer.from(JSON.stringify(manifest)))) return true;
    await this.discardChunks(hash);
    return false;
  }

  /** The state changes and its old chunks go in one step, and only while the lock is ours. */
  private commit(value: Buffer): Promise<boolean> {
    const set: Step = {
      Verb: "cas",
      Key: this.key,
      Value: value.toString("base64"),
      Index: this.over?.index ?? 0,
    };
    return this.transact([set, ...this.cleanUp()]);
  }

  /** A transaction carries its value in base64, so only a plain request can use the last quarter of Consul's limit. */
  private async commitDirectly(value: Buffer): Promise<boolean> {
    // A plain request takes no guard, so the lock is checked just before it.
    await this.transact([]);
    const cas = String(this.over?.index ?? 0);
    const isStored = await attempt(WRITE, (signal) => this.consul.put(this.key, value, { cas }, signal));
    if (isStored) await this.transact(this.cleanUp());
    return isStored;
  }

  private cleanUp(): Step[] {
    const hash = this.over?.hash;
    return hash === undefined ? [] : [{ Verb: "delete-tree", Key: chunkFolder(this.key, hash) }];
  }

  private async discardChunks(hash: string): Promise<void> {
    const current = await readEntry(this.consul, this.key);
    if (!current || parseManifest(current.value)?.["current-hash"] === hash) return;
    await this.transact([
      { Verb: "check-index", Key: this.key, Index: current.index },
      { Verb: "delete-tree", Key: chunkFolder(this.key, hash) },
    ]);
  }

  private async transact(steps: readonly Step[]): Promise<boolean> {
    const all = this.guard ? [this.guard, ...steps] : steps;
    if (all.length === 0) return true;
    const failed = await attempt(WRITE, (signal) => this.consul.transact(all, signal));
    if (failed.some((step) => step === this.guard)) throw lockLost();
    return failed.length === 0;
  }
}

async function ifItFits(write: Promise<boolean>): Promise<boolean | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof BackendRefusal && error.failure.status === 413) return undefined;
    throw error;
  }
}
