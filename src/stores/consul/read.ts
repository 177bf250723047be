import { attempt } from "../backends/attempt.js";
import { download, md5 } from "../backends/bytes.js";
import type { Versioned } from "../backends/versioned.js";
import type { Consul, Entry } from "./api.js";
import { damaged, parseManifest, unpack } from "./packing.js";

export interface Version {
  readonly index: number;
  /** Only for a state in chunks. */
  readonly hash?: string;
}

export async function readState(consul: Consul, key: string): Promise<Versioned<Version> | undefined> {
  const entry = await readEntry(consul, key);
  if (!entry) return undefined;
  const manifest = parseManifest(entry.value);
  if (!manifest) return { bytes: unpack(entry.value), version: { index: entry.index } };

  const bytes = unpack(await download(readChunks(consul, manifest.chunks)));
  const hash = md5(bytes, "hex");
  if (hash !== manifest["current-hash"]) throw damaged("its chunks don't match their hash");
  return { bytes, version: { index: entry.index, hash } };
}

export function readEntry(consul: Consul, key: string): Promise<Entry | undefined> {
  return attempt("read the state", (signal) => consul.get(key, signal));
}

async function* readChunks(consul: Consul, keys: readonly string[]): AsyncGenerator<Buffer> {
  for (const key of keys) {
    const chunk = await readEntry(consul, key);
    if (!chunk) throw damaged("one of its chunks is missing");
    yield chunk.value;
  }
}
