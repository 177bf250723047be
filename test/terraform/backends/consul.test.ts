import { createHash, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../../scripts/programs.js";
import { openConsul } from "../../../src/stores/consul/index.js";
import { describeFaults, NEW, OLD, upgrade, withoutPauses } from "../../stores/backends/faults.js";
import { startProxy } from "../../stores/backends/proxy.js";
import { describeStore, lockRecord } from "../../stores/contract.js";
import { workspace as folderOf } from "../../support/command.js";
import { describeRoundTrip, workingFolder } from "./round-trip.js";
import { createCertificate, createSandbox, forwardTo } from "./sandbox.js";
import { startConsul } from "./servers.js";

const access_token = randomUUID();
const consul = await startConsul(access_token);
const sandbox = await createSandbox({ "consul.example": forwardTo(consul.url) });
const THROUGH_SANDBOX = { address: "consul.example:443", scheme: "https", access_token };

const open = (settings, env = {}, folder = "/nowhere") =>
  openConsul({ address: consul.url, access_token, ...settings }, { folder, env });
const storeAt = async (path, settings = {}, ...context) =>
  (await open({ path, ...settings }, ...context)).store("default");
const refusalOf = (promise) =>
  promise.then(
    () => "none",
    (error) => error.diagnostic.message,
  );

async function put(key, bytes) {
  expect(await (await consul.ask("PUT", `kv/${key}`, bytes)).text()).toMatch(/^true/);
}
async function raw(key) {
  const answer = await consul.ask("GET", `kv/${key}?raw`);
  return answer.ok ? Buffer.from(await answer.arrayBuffer()) : undefined;
}
async function keysBelow(key) {
  const answer = await consul.ask("GET", `kv/${key}/?keys`);
  return answer.ok ? (await answer.json()).map((found) => found.slice(key.length + 1)) : [];
}
const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");

/** Reads as Terraform does, and fails where it would. */
async function stored(key) {
  let bytes = await raw(key);
  const manifest = bytes?.includes("current-hash") ? JSON.parse(bytes) : undefined;
  if (manifest) bytes = Buffer.concat(await Promise.all(manifest.chunks.map(raw)));
  if (bytes?.[0] === 0x1f) bytes = gunzipSync(bytes);
  if (manifest) expect(md5(bytes)).toBe(manifest["current-hash"]);
  return bytes;
}
async function putInChunks(key, bytes) {
  const chunks = [0, 1].map((number) => `${key}/tfstate.${md5(bytes)}/${number}`);
  await put(chunks[0], bytes.subarray(0, 9));
  await put(chunks[1], bytes.subarray(9));
  await put(key, JSON.stringify({ "current-hash": md5(bytes), chunks }));
}
async function isLocked(key) {
  const answer = await consul.ask("GET", `kv/${key}/.lock`);
  return answer.ok && (await answer.json())[0].Session !== undefined;
}

for (const [name, settings] of [
  ["Consul", {}],
  ["Consul with gzip and no lock", { gzip: "1", lock: "0" }],
]) {
  const createPlace = (key = randomUUID()) => ({
    open: () => storeAt(key, settings),
    put: (bytes) => put(key, settings.gzip ? gzipSync(bytes) : bytes),
    get: () => stored(key),
  });
  describeStore(name, createPlace, { locks: !settings.lock, noticesChange: true });
}

describeFaults(
  "Consul, from chunks to one value",
  () => consul.url,
  async (address, bytes) => {
    const key = randomUUID();
    await putInChunks(key, bytes);
    return {
      store: await storeAt(key, { address }),
      stored: () => stored(key),
      isLocked: () => isLocked(key),
    };
  },
);

const place = { path: "team/app", gzip: true, datacenter: "dc1" };
describeRoundTrip("consul", {
  sandbox,
  old: { ...place, ...THROUGH_SANDBOX },
  openStore: async (workspace) => (await open(place)).store(workspace),
  stored: (workspace) => stored(workspace === "default" ? place.path : `${place.path}-env:${workspace}`),
});

const noise = (length) => randomBytes(length * 0.75).toString("base64");
const state = (version, terraform_version, filler) =>
  Buffer.from(JSON.stringify({ version, terraform_version, filler }));

describe("a large state in Consul", () => {
  withoutPauses();

  it("goes from 0.11's one value into chunks that 1.15 and OpenTofu read, and back", async () => {
    const path = randomUUID();
    const settings = { path, ...THROUGH_SANDBOX };
    const old = await workingFolder(sandbox, "0.11", "consul", settings);
    // Older servers took this much from 0.11 in one transaction.
    const value = noise(500_000);
    const modules = [
      { path: ["root"], outputs: { big: { sensitive: false, type: "string", value } }, resources: {} },
    ];
    const original = Buffer.from(
      JSON.stringify({ version: 3, terraform_version: "0.11.14", serial: 1, lineage: path, modules }),
    );
    await put(path, original);

    expect(await old.command("--target", "1.x", "--write")).toMatchObject({ status: 0 });
    expect(await keysBelow(path)).toEqual([`tfstate.${md5(await stored(path))}/0`]);
    for (const name of ["1.15", "tofu"]) {
      const today = await workingFolder(sandbox, name, "consul", settings);
      expect((await today.run("default", "output", "-raw", "big")) === value).toBe(true);
    }

    expect(await old.command("--restore")).toMatchObject({ status: 0 });
    expect((await raw(path)).equals(original)).toBe(true);
    expect(await keysBelow(path)).toEqual([]);
    expect((await old.run("default", "output", "big")).trim() === value).toBe(true);
  });

  it("is read from the gzipped chunks that 1.15 writes", async () => {
    const [path, value] = [randomUUID(), noise(800_000)];
    const settings = { path, gzip: true, ...THROUGH_SANDBOX };
    const today = await workingFolder(sandbox, "1.15", "consul", settings, {
      resources: `output "big" {\nvalue = "${value}"\nsensitive = true\n}`,
    });
    await today.run("default", "apply", "-auto-approve");
    expect(await keysBelow(path)).toHaveLength(2);
    expect(JSON.parse(await (await storeAt(path)).read()).outputs.big.value === value).toBe(true);
  });

  it.each([
    [3, "0.11.14"],
    [4, "0.12.31"],
  ])("is compressed or refused, and never put in chunks, in format %i of %s", async (format, stamp) => {
    const key = randomUUID();
    await put(key, OLD);
    const [refusal] = await upgrade(await storeAt(key), state(format, stamp, noise(3_000_000)));
    expect(refusal.diagnostic.message).toContain("reads no chunks");
    expect(await raw(key)).toEqual(OLD);

    const repetitive = state(format, stamp, "a".repeat(3_000_000));
    expect(await upgrade(await storeAt(key), repetitive)).toEqual([]);
    expect(gunzipSync(await raw(key)).equals(repetitive)).toBe(true);
  });

  it("is whole after a fault at any request on the way from chunks to chunks", async () => {
    const large = state(4, "0.13.0", noise(600_000));
    const proxy = await startProxy(consul.url);
    onTestFinished(proxy.close);
    for (const fault of ["drop-after", "refuse"]) {
      for (let position = 1, isReached = true; isReached; position++) {
        const key = randomUUID();
        await putInChunks(key, OLD);
        proxy.seen.length = 0;
        proxy.faultAt = ({ number }) => (number === position ? fault : undefined);
        const errors = await upgrade(await storeAt(key, { address: proxy.url, lock: false }), large);
        isReached = proxy.seen.length >= position;
        expect(errors.length, `${fault} at ${position}`).toBe(fault === "refuse" && isReached ? 1 : 0);
        expect(md5(await stored(key))).toBe(md5(errors.length > 0 ? OLD : large));

        expect(await upgrade(await storeAt(key), large)).toEqual([]);
        expect(await keysBelow(key)).toEqual([0, 1].map((number) => `tfstate.${md5(large)}/${number}`));
      }
    }
  });

  it("leaves no chunks where another program has written first", async () => {
    const key = randomUUID();
    await put(key, OLD);
    const store = await storeAt(key);
    await store.read();
    await put(key, NEW);
    await expect(store.write(state(4, "0.13.0", noise(600_000)))).rejects.toThrow("state-changed");
    expect(await keysBelow(key)).toEqual([]);
  });

  it.each([
    ["is missing", (chunk) => consul.ask("DELETE", `kv/${chunk}`)],
    ["don't match", (chunk) => put(chunk, "other")],
  ])("is refused with the words '%s' when a chunk is harmed", async (words, harm) => {
    const key = randomUUID();
    await putInChunks(key, OLD);
    await harm(`${key}/tfstate.${md5(OLD)}/1`);
    expect(await refusalOf((await storeAt(key)).read())).toContain(words);
  });
});

describe("Consul", () => {
  withoutPauses();

  it("lists the workspaces, and none of their locks", async () => {
    for (const key of ["a b-env:z", "a b-env:y", "a b-env:y/.lock", "a b-env:x/.lockinfo", "a bc"]) {
      await put(key, OLD);
    }
    expect(await (await open({ path: "a b" })).workspaces()).toEqual(["default", "y", "z"]);
    expect(await (await open({ path: "none" })).workspaces()).toEqual(["default"]);
  });

  it("renews its session while it holds the lock, and leaves nothing after", async () => {
    const proxy = await startProxy(consul.url);
    onTestFinished(proxy.close);
    const { id, release } = await (await storeAt("renewed/", { address: proxy.url })).lock(lockRecord());
    await vi.waitUntil(() => proxy.seen.some(({ url }) => url.startsWith(`/v1/session/renew/${id}`)), 30_000);
    expect(await keysBelow("renewed")).toEqual([".lock", ".lockinfo"]);
    await release();
    expect(await keysBelow("renewed")).toEqual([]);
    expect(await (await consul.ask("GET", `session/info/${id}`)).json()).toEqual([]);
  });

  it("writes nothing once its session has ended", async () => {
    const key = randomUUID();
    await put(key, OLD);
    const store = await storeAt(key);
    const { id, release } = await store.lock(lockRecord());
    await store.read();
    await consul.ask("PUT", `session/destroy/${id}`);
    expect(await refusalOf(store.write(NEW))).toContain("our lock on it was lost");
    await release();
    expect(await raw(key)).toEqual(OLD);
  });

  it("tells a token that may only read from a conflict", async () => {
    const rules = JSON.stringify({ Name: "reader", Rules: 'key_prefix "" { policy = "read" }' });
    const { ID } = await (await consul.ask("PUT", "acl/policy", rules)).json();
    const { SecretID } = await (
      await consul.ask("PUT", "acl/token", JSON.stringify({ Policies: [{ ID }] }))
    ).json();
    await put("guarded", OLD);
    const [refusal] = await upgrade(await storeAt("guarded", { access_token: SecretID, lock: false }));
    expect(refusal.diagnostic.message).toContain("the token may not write there. Check the credentials");
  });

  it("takes an authority, a client certificate and a server name", async () => {
    const { cert, key } = createCertificate(scratchFolder(), ["server.dc1.consul"]);
    const [pem, keyPem] = [readFileSync(cert), readFileSync(key)];
    const server = createServer(
      { cert: pem, key: keyPem, ca: pem, requestCert: true },
      forwardTo(consul.url),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const { folder } = folderOf({ "authorities/a.pem": pem, "cert.pem": pem, "key.pem": keyPem });
    await put("secure", OLD);
    const read = async (settings, env) =>
      refusalOf(
        (
          await storeAt(
            "secure",
            { address: `https://127.0.0.1:${server.address().port}`, ...settings },
            env,
            folder,
          )
        ).read(),
      );

    const client = { cert_file: "cert.pem", key_file: "key.pem" };
    const named = { CONSUL_TLS_SERVER_NAME: "server.dc1.consul" };
    expect(await read({ ...client, ca_file: "cert.pem" }, named)).toBe("none");
    expect(await read(client, { ...named, CONSUL_CAPATH: "authorities" })).toBe("none");
    expect(await read(client, { CONSUL_HTTP_SSL_VERIFY: "false" })).toBe("none");
    expect(await read(client, named)).toContain("SELF_SIGNED");
    expect(await read({ ...client, ca_file: "cert.pem" }, {})).toContain("ALTNAME");
    expect(await read({ ca_file: "cert.pem" }, named)).toContain("Can't read the state");
  });
});
