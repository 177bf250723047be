// The S3 store against moto.
import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { CACHE } from "../../../scripts/programs.js";
import { openS3 } from "../../../src/stores/s3/index.js";
import {
  describeFaults,
  lockRecord,
  NEW,
  OLD,
  upgrade,
  withoutPauses,
} from "../../stores/backends/faults.js";
import { startProxy } from "../../stores/backends/proxy.js";
import { refusalOf } from "../../stores/backends/refusal.js";
import { describeStore } from "../../stores/contract.js";
import { createBucket, md5, todaysSettings } from "./bucket.js";
import { startMoto } from "./moto.js";

const moto = await startMoto();
afterAll(moto.close);
const bucket = await createBucket(moto.url);

const TABLE = { dynamodb_table: bucket.name };
const FILE = { use_lockfile: true };
const THEIRS = Buffer.from("theirs");

const backend = (settings, url = moto.url) =>
  openS3({ ...todaysSettings(url), bucket: bucket.name, ...settings }, { folder: ".", env: { HOME: CACHE } });
const open = async (settings, url?) => (await backend(settings, url)).store("default");

async function put(key, bytes, settings) {
  await bucket.put(key, bytes);
  if (settings.dynamodb_table) await bucket.putDigest(key, bytes);
  return key;
}

/** As Terraform reads: a digest, if there is one, must match. */
async function get(key) {
  const [bytes, digest] = await Promise.all([bucket.get(key), bucket.digest(key)]);
  if (digest !== undefined) expect(digest).toBe(md5(bytes));
  return bytes;
}

const isLocked = async (key) => Boolean((await bucket.item(key)) ?? (await bucket.get(`${key}.tflock`)));

const KINDS = { "a table": TABLE, "a lock file": FILE, "both locks": { ...TABLE, ...FILE }, "no lock": {} };
for (const [kind, settings] of Object.entries(KINDS)) {
  describeStore(
    `S3 with ${kind}`,
    (key = randomUUID()) => ({
      open: () => open({ key, ...settings }),
      put: (bytes) => put(key, bytes, settings),
      get: () => get(key),
    }),
    { locks: kind !== "no lock", noticesChange: true },
  );
}

// Both locks together make every request that either makes alone.
for (const kind of ["both locks", "no lock"]) {
  describeFaults(
    `S3 with ${kind}`,
    () => moto.url,
    async (url, bytes) => {
      const key = await put(randomUUID(), bytes, KINDS[kind]);
      return {
        store: await open({ key, ...KINDS[kind] }, url),
        stored: () => get(key),
        isLocked: () => isLocked(key),
      };
    },
  );
}

describe("the S3 store", () => {
  withoutPauses();

  async function proxied(settings) {
    const proxy = await startProxy(moto.url);
    onTestFinished(proxy.close);
    const key = await put(randomUUID(), OLD, settings);
    return { proxy, key, store: await open({ key, ...settings }, proxy.url) };
  }

  it.each([
    ["before", "drop-before", OLD],
    ["after", "drop-after", NEW],
  ] as const)("finishes the digest of a write that stopped %s the object", async (_, fault, result) => {
    const { proxy, key, store } = await proxied(TABLE);
    proxy.faultAt = ({ method }) => (method === "PUT" ? fault : undefined);
    expect(await upgrade(store)).toHaveLength(1);
    expect(await bucket.digest(key)).toBeUndefined();

    const next = await open({ key, ...TABLE });
    expect(await next.read()).toEqual(result);
    await next.recover();
    expect(await bucket.digest(key)).toBe(md5(result));
  });

  it("puts the digest back when the object is refused", async () => {
    const { proxy, key, store } = await proxied(TABLE);
    proxy.faultAt = ({ method }) => (method === "PUT" ? "refuse" : undefined);
    expect(await upgrade(store)).toHaveLength(1);
    expect(await bucket.digest(key)).toBe(md5(OLD));
  });

  it.each(["another writer", "another writer after an unfinished write"])(
    "leaves the mismatch of %s",
    async (who) => {
      const { proxy, key, store } = await proxied(TABLE);
      if (who.includes("unfinished")) {
        proxy.faultAt = ({ method }) => (method === "PUT" ? "drop-before" : undefined);
        await upgrade(store);
      }
      await bucket.put(key, THEIRS);
      const before = await bucket.item(`${key}-md5`);
      expect(await upgrade(await open({ key, ...TABLE }))).toMatchObject([
        { diagnostic: { code: "digest-mismatch" } },
      ]);
      expect([await bucket.get(key), await bucket.item(`${key}-md5`)]).toEqual([THEIRS, before]);
      expect(await isLocked(key)).toBe(false);
    },
  );

  it("reads again after a stale read", async () => {
    const { proxy, key, store } = await proxied(TABLE);
    await bucket.putDigest(key, NEW);
    proxy.faultAt = async ({ number }) => void (number > 2 && (await bucket.put(key, NEW)));
    expect(await store.read()).toEqual(NEW);
  });

  it("gives up its lock file when another holds the table's lock", async () => {
    const key = await put(randomUUID(), OLD, TABLE);
    await (await open({ key, ...TABLE })).lock(lockRecord("them"));
    const both = await open({ key, ...TABLE, ...FILE });
    await expect(both.lock(lockRecord())).rejects.toMatchObject({ holder: { Who: "them" } });
    expect(await bucket.get(`${key}.tflock`)).toBeUndefined();
  });

  it("doesn't take a missing bucket for an empty one", async () => {
    expect(await refusalOf((await open({ key: "k", bucket: "no-such-bucket" })).read)).toContain(
      "NoSuchBucket",
    );
  });

  it.each([
    [null, "env:/"],
    ["", ""],
    ["teams/all/", "teams/all/"],
  ])("lists the workspaces under the prefix %j", async (workspace_key_prefix, folder) => {
    const key = `${randomUUID()}/state`;
    const names = ["b", "a", "default", "too/deep"].map((name) => `${folder}${name}/${key}`);
    for (const name of [...names, `${folder}c/${key}.tflock`, `${folder}d/other`]) {
      await bucket.put(name, OLD);
    }
    const opened = await backend({ key, workspace_key_prefix });
    expect(await opened.workspaces()).toEqual(["default", "a", "b"]);
    expect(opened.store("a").name).toBe(`s3://${bucket.name}/${folder}a/${key}`);
  });
});
