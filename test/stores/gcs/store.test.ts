import { randomBytes, randomUUID } from "node:crypto";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { openGcs } from "../../../src/stores/gcs/index.js";
import { workspace } from "../../support/command.js";
import { describeFaults, NEW, OLD, upgrade, withoutPauses } from "../backends/faults.js";
import { serve, startProxy } from "../backends/proxy.js";
import { describeStore, lockRecord } from "../contract.js";
import { createEmulator } from "./emulator.js";

const gcs = createEmulator();
const server = await serve(gcs.listener);
afterAll(server.close);

async function open(settings, { url = server.url, env = {}, folder = "/nowhere" } = {}) {
  const fixed = { access_token: "dummy-token", storage_custom_endpoint: `${url}/storage/v1/` };
  return openGcs({ ...fixed, ...settings }, { folder, env });
}
const storeIn = async (bucket, settings = {}, options = {}) =>
  (await open({ bucket, ...settings }, options)).store("default");

describeStore(
  "GCS",
  () => {
    const bucket = randomUUID();
    return {
      open: () => storeIn(bucket),
      put: (bytes) => gcs.put(`${bucket}/default.tfstate`, bytes),
      get: () => gcs.objects.get(`${bucket}/default.tfstate`)?.bytes,
    };
  },
  { locks: true, noticesChange: true },
);

describeFaults(
  "GCS",
  () => server.url,
  async (url, bytes) => {
    const bucket = randomUUID();
    gcs.put(`${bucket}/default.tfstate`, bytes);
    return {
      store: await storeIn(bucket, {}, { url }),
      stored: async () => gcs.objects.get(`${bucket}/default.tfstate`).bytes,
      isLocked: async () => gcs.objects.has(`${bucket}/default.tflock`),
    };
  },
);

describe("GCS", () => {
  withoutPauses();

  it.each([
    [{}, "default", "default.tfstate", "default.tflock"],
    [{ prefix: "/a b//é" }, "x", "a b/é/x.tfstate", "a b/é/x.tflock"],
    [
      { prefix: "a/", path: "/old/main.tfstate", project: "p" },
      "default",
      "old/main.tfstate",
      "old/main.tflock",
    ],
    [{ path: "state" }, "default", "state", "state.tflock"],
    [{ prefix: "a/", path: "state" }, "x", "a/x.tfstate", "a/x.tflock"],
  ])("finds the state and the lock of %j in workspace %s", async (settings, name, state, lock) => {
    const bucket = randomUUID();
    gcs.put(`${bucket}/${state}`, OLD);
    const store = (await open({ bucket, ...settings })).store(name);
    expect(store.name).toBe(`gs://${bucket}/${state}`);
    expect(await store.read()).toEqual(OLD);
    expect((await store.lock(lockRecord())).id).toBe(gcs.objects.get(`${bucket}/${lock}`).generation);
  });

  it("lists the workspaces on every page, and nothing else", async () => {
    const others = ["p/a.tflock", "p/deep/z.tfstate", "prefix.tfstate", "p/.tfstate"];
    for (const name of ["p/c.tfstate", "p/default.tfstate", "p/b.tfstate", "p/a.tfstate", ...others]) {
      gcs.put(`listed/${name}`, OLD);
    }
    expect(await (await open({ bucket: "listed", prefix: "p" })).workspaces()).toEqual([
      "default",
      "a",
      "b",
      "c",
    ]);
    expect(await (await open({ bucket: "empty" })).workspaces()).toEqual(["default"]);
  });

  it("gives a damaged lock's generation as its ID", async () => {
    gcs.put("damaged/default.tflock", Buffer.from("{"));
    const ID = gcs.objects.get("damaged/default.tflock").generation;
    await expect((await storeIn("damaged")).lock(lockRecord())).rejects.toMatchObject({ holder: { ID } });
  });

  const key = randomBytes(32).toString("base64");
  it.each([
    ["a setting", { encryption_key: key }, {}],
    ["a file", { encryption_key: "key.txt" }, {}],
    ["the environment", {}, { GOOGLE_ENCRYPTION_KEY: key }],
  ])("encrypts the state, and not the lock, with a key from %s", async (_, settings, env) => {
    const bucket = randomUUID();
    gcs.put(`${bucket}/default.tfstate`, OLD, { key });
    const store = await storeIn(bucket, settings, {
      env,
      folder: workspace({ "key.txt": `${key}\n` }).folder,
    });
    expect(await upgrade(store)).toEqual([]);
    expect(gcs.objects.get(`${bucket}/default.tfstate`)).toMatchObject({ bytes: NEW, key });
    await store.lock(lockRecord());
    expect(gcs.objects.get(`${bucket}/default.tflock`).key).toBeUndefined();
    await expect((await storeIn(bucket)).read()).rejects.toMatchObject({
      diagnostic: { message: expect.stringContaining("encryption_key doesn't match") },
    });
  });

  it("writes with the KMS key", async () => {
    const kmsKeyName = "projects/p/locations/l/keyRings/r/cryptoKeys/k";
    gcs.put("kms/default.tfstate", OLD);
    expect(await upgrade(await storeIn("kms", { kms_encryption_key: kmsKeyName }))).toEqual([]);
    expect(gcs.objects.get("kms/default.tfstate")).toMatchObject({ bytes: NEW, kmsKeyName });
  });

  it("takes neither token, key nor state along a redirect", async () => {
    const other = await startProxy(server.url);
    const redirecting = await serve((request, response) => {
      response.writeHead(307, { location: other.url + request.url }).end();
    });
    onTestFinished(() => [other, redirecting].forEach(({ close }) => close()));
    const store = await storeIn("moved", { encryption_key: key }, { url: redirecting.url });
    await expect(store.read()).rejects.toThrow("backend-failed");
    await expect(store.write(NEW)).rejects.toThrow("backend-failed");
    expect(other.seen.map(({ method }) => method)).toEqual(["GET"]);
    expect(Object.keys(other.seen[0].headers).sort()).toEqual(["connection", "host"]);
  });

  it.each([
    [{ bucket: null }, {}, "bucket is missing"],
    [{ encryption_key: "hunter2" }, {}, "encryption_key must be 32 bytes"],
    [{ encryption_key: key, kms_encryption_key: "k" }, {}, "encryption_key can't be used with"],
    [{ storage_custom_endpoint: "hunter2" }, {}, "storage_custom_endpoint must be"],
    [{ universe_domain: "a.b/hunter2" }, {}, "universe_domain must be"],
    [{ future: "hunter2" }, {}, "future is not implemented"],
    [{}, { STORAGE_EMULATOR_HOST: "127.0.0.1:9" }, "STORAGE_EMULATOR_HOST is not implemented"],
  ])("refuses %j and %j by name", async (settings, env, words) => {
    const { diagnostic } = await open({ bucket: "b", ...settings }, { env }).catch((error) => error);
    expect(diagnostic.message).toContain(words);
    expect(diagnostic.message).not.toContain("hunter2");
  });
});
