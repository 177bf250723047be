import { randomBytes, randomUUID } from "node:crypto";
import {
  ContainerClient,
  ContainerSASPermissions,
  generateBlobSASQueryParameters,
  StorageSharedKeyCredential,
} from "@azure/storage-blob";
import { describe, expect, it, onTestFinished } from "vitest";
import { containerBackend } from "../../../src/stores/azurerm/container.js";
import { describeFaults, NEW, OLD, upgrade, withoutPauses } from "../../stores/backends/faults.js";
import { serve, startProxy } from "../../stores/backends/proxy.js";
import { describeStore, lockRecord } from "../../stores/contract.js";
import { BOTH_BUILDS } from "../../support/command.js";
import { ASSERTION, createEntra, PRINCIPAL, SECRET, tokenFor } from "./entra.js";
import { commandWith, describeRoundTrip, OLD_STATE, workingFolder } from "./round-trip.js";
import { createSandbox, forwardTo } from "./sandbox.js";
import { startAzurite } from "./servers.js";

const [account, container, access_key] = ["account", "states", randomBytes(64).toString("base64")];
const azurite = await startAzurite(account, access_key);
const credential = new StorageSharedKeyCredential(account, access_key);
const direct = new ContainerClient(`${azurite}/${account}/${container}`, credential);
await direct.create();
const grant = { containerName: container, permissions: ContainerSASPermissions.parse("racwdl") };
const sas_token = String(
  generateBlobSASQueryParameters({ ...grant, expiresOn: new Date(Date.now() + 86_400_000) }, credential),
);

/** Azurite takes tokens only over a TLS of its own, so the right one is exchanged for a SAS token here. */
function blobs(request, response) {
  if (request.headers.authorization === `Bearer ${tokenFor("https://storage.azure.com")}`) {
    delete request.headers.authorization;
    request.url += (request.url.includes("?") ? "&" : "?") + sas_token;
  }
  forwardTo(azurite)(request, response);
}
const services = createEntra(account, access_key);
const redirected = [];
const sandbox = await createSandbox({
  "account.blob.core.windows.net": blobs,
  "account.blob.other.example": blobs,
  ...services,
  "login.microsoftonline.com": (request, response) =>
    request.url.startsWith("/moved/oauth2/v2.0/token")
      ? response.writeHead(307, { location: "https://elsewhere.example/" }).end()
      : services["login.microsoftonline.com"](request, response),
  "elsewhere.example": (request, response) => response.end(String(redirected.push(request.url))),
});

const open = (key, { url = azurite, takesSnapshots = false, access = { credential } } = {}) =>
  containerBackend({ endpoint: `${url}/${account}`, ...access }, { account, container, key, takesSnapshots });
const blob = (key) => direct.getBlockBlobClient(key);
const propertiesOf = (key) =>
  blob(key)
    .getProperties()
    .catch(() => undefined);
const stored = async (key) => ((await blob(key).exists()) ? blob(key).downloadToBuffer() : undefined);

/** As Terraform writes, with the lease of whoever holds it. */
async function put(key, bytes) {
  const { metadata } = (await propertiesOf(key)) ?? {};
  const leaseId = metadata?.terraformlockid && JSON.parse(atob(metadata.terraformlockid)).ID;
  await blob(key).upload(bytes, bytes.length, { metadata, conditions: { leaseId } });
}

describeStore(
  "azurerm",
  (key = randomUUID()) => ({
    open: () => open(key).store("default"),
    put: (bytes) => put(key, bytes),
    get: () => stored(key),
  }),
  { locks: true, noticesChange: true },
);

describeFaults(
  "azurerm",
  () => azurite,
  async (url, bytes) => {
    const key = randomUUID();
    await blob(key).upload(bytes, bytes.length);
    return {
      store: open(key, { url, takesSnapshots: true }).store("default"),
      stored: () => blob(key).downloadToBuffer(),
      async isLocked() {
        const { leaseStatus, metadata } = await propertiesOf(key);
        // Without the record, `force-unlock` fails.
        if (leaseStatus === "locked") expect(metadata).toHaveProperty("terraformlockid");
        return leaseStatus === "locked";
      },
    };
  },
);

const PLACE = { storage_account_name: account, container_name: container };
const { resource_group_name, ...ids } = { ...PRINCIPAL, client_secret: SECRET };
const oldIds = Object.fromEntries(Object.entries(ids).map(([name, value]) => [`arm_${name}`, value]));
describeRoundTrip("azurerm", {
  sandbox,
  old: { ...PLACE, key: "team/app.tfstate", resource_group_name, ...oldIds },
  today: { ...PLACE, key: "team/app.tfstate", access_key },
  openStore: (workspace) => open("team/app.tfstate").store(workspace),
  stored: (workspace) => stored(`team/app.tfstate${workspace === "default" ? "" : `env:${workspace}`}`),
});

describe("azurerm", () => {
  withoutPauses();

  it("keeps the blob's metadata and properties, and takes a snapshot where asked", async () => {
    const key = randomUUID();
    await blob(key).upload(OLD, OLD.length, {
      metadata: { owner: "us" },
      blobHTTPHeaders: { blobCacheControl: "no-store" },
    });
    expect(await upgrade(open(key, { takesSnapshots: true }).store("default"))).toEqual([]);
    const { metadata, cacheControl, contentType, leaseStatus } = await propertiesOf(key);
    expect([metadata, cacheControl, contentType, leaseStatus]).toEqual([
      { owner: "us" },
      "no-store",
      "application/json",
      "unlocked",
    ]);
    const snapshots = [];
    for await (const { snapshot } of direct.listBlobsFlat({ prefix: key, includeSnapshots: true })) {
      if (snapshot) snapshots.push(await blob(key).withSnapshot(snapshot).downloadToBuffer());
    }
    expect(snapshots).toEqual([OLD]);
  });

  it("lists the workspaces, and creates no blob to lock", async () => {
    for (const key of ["a b/cenv:z", "a b/cenv:y", "a b/cenv:x/deep", "a b/cd"]) await put(key, OLD);
    expect(await open("a b/c").workspaces()).toEqual(["default", "y", "z"]);
    expect(await open("a b/c").store("y").read()).toEqual(OLD);
    expect(await open("a b/c").store("default").lock(lockRecord())).toBeUndefined();
    expect(await stored("a b/c")).toBeUndefined();
  });

  it("respects a lease that has no record", async () => {
    const key = randomUUID();
    await put(key, OLD);
    await blob(key).getBlobLeaseClient().acquireLease(-1);
    await expect(open(key).store("default").lock(lockRecord())).rejects.toMatchObject({ holder: {} });
  });

  it("yields to a lease that is taken between its record and its own, even if it doesn't hear so", async () => {
    const key = randomUUID();
    await put(key, OLD);
    const proxy = await startProxy(azurite);
    onTestFinished(proxy.close);
    const theirs = blob(key).getBlobLeaseClient();
    proxy.faultAt = async ({ number }) =>
      number === 3 ? theirs.acquireLease(-1).then(() => "drop-after") : undefined;
    await expect(open(key, { url: proxy.url }).store("default").lock(lockRecord())).rejects.toThrow("locked");
    expect(proxy.seen[2].headers["x-ms-lease-action"]).toBe("acquire");
    await theirs.releaseLease();
  });

  it("writes nothing once its lease has been broken", async () => {
    const key = randomUUID();
    await put(key, OLD);
    const store = open(key).store("default");
    const lock = await store.lock(lockRecord());
    await store.read();
    await blob(key).getBlobLeaseClient().breakLease(0);
    const { diagnostic } = await store.write(NEW).catch((error) => error);
    expect(diagnostic.message).toContain("our lock on it was lost");
    await lock.release();
    expect(await stored(key)).toEqual(OLD);
  });

  it("reads again when a download ends early", async () => {
    let requests = 0;
    const flaky = await serve((request, response) => {
      if (++requests > 1) return forwardTo(azurite)(request, response);
      response.writeHead(200, { "content-length": OLD.length, etag: '"1"' });
      return response.write(OLD.subarray(0, 5), () => response.destroy());
    });
    onTestFinished(flaky.close);
    await put("cut", OLD);
    expect(await open("cut", { url: flaky.url }).store("default").read()).toEqual(OLD);
    expect(requests).toBe(2);
  });

  it("follows no redirect, and shows no SAS token", async () => {
    const other = await startProxy(azurite);
    const moved = await serve((request, response) =>
      response.writeHead(307, { location: other.url + request.url }).end(),
    );
    onTestFinished(() => [other, moved].forEach(({ close }) => close()));
    const store = open("moved", { url: moved.url, access: { sasToken: "sig=hunter2" } }).store("default");
    for (const step of [() => store.read(), () => store.write(NEW)]) {
      const { diagnostic } = await step().catch((error) => error);
      expect(diagnostic.message).toContain("answered 307");
      expect(diagnostic.message).not.toContain("hunter2");
    }
    expect(other.seen).toEqual([]);
  });
});

describe("the command signs in to Azure", BOTH_BUILDS, () => {
  const runner = (path) => ({
    ARM_OIDC_REQUEST_URL: `https://tokens.example/${path}`,
    ARM_OIDC_REQUEST_TOKEN: "hunter2-runner",
  });
  const run = async (command) => {
    const key = randomUUID();
    await put(key, OLD_STATE);
    const finished = await command({ ...PLACE, key });
    expect(finished.output).not.toContain("hunter2");
    return { ...finished, format: JSON.parse(await stored(key)).version };
  };
  const entra = { tenant_id: "tenant", client_id: "client", use_azuread_auth: true };

  it.each([
    [
      "a SAS token, in the cloud of metadata_host",
      { metadata_host: "management.azure.com" },
      { ARM_SAS_TOKEN: `?${sas_token}` },
    ],
    [
      "a secret in a file, for the blobs",
      { ...entra, client_secret_file_path: "secret" },
      {},
      { secret: `${SECRET}\n` },
    ],
    ["GitHub's token, for the key", { ...PRINCIPAL, use_oidc: true }, runner("github")],
    [
      "a pipeline's token",
      { ...entra, use_oidc: true, ado_pipeline_service_connection_id: "link" },
      runner("pipelines"),
    ],
    [
      "a workload identity",
      { use_aks_workload_identity: true, use_azuread_auth: true },
      { AZURE_TENANT_ID: "tenant", AZURE_CLIENT_ID: "client", AZURE_FEDERATED_TOKEN_FILE: "token" },
      { token: ASSERTION },
    ],
    [
      "a managed identity at msi_endpoint",
      { ...PRINCIPAL, use_msi: true, msi_endpoint: "https://tokens.example/msi" },
    ],
  ])("as 1.15 does, with %s", async (_, settings, env = {}, files = {}) => {
    const finished = await run(async (place) => {
      const terraform = await workingFolder(
        sandbox,
        "1.15",
        "azurerm",
        { ...place, ...settings },
        { env, files },
      );
      return terraform.command("--target", "1.x", "--write");
    });
    expect(finished).toMatchObject({ status: 0, format: 4 });
  });

  it("with the managed identity that its host offers", async () => {
    const env = { IDENTITY_ENDPOINT: "https://tokens.example/msi", IDENTITY_HEADER: "hunter2-host" };
    const finished = await run((place) =>
      commandWith(sandbox, "azurerm", { ...place, ...entra, use_msi: true }, env),
    );
    expect(finished).toMatchObject({ status: 0, format: 4 });
  });

  it.each([
    ["is refused", { client_secret: "hunter2-wrong" }],
    ["is redirected", { client_secret: SECRET, tenant_id: "moved" }],
  ])("or says that it can't, if the secret %s", async (_, given) => {
    const settings = { ...entra, ...given };
    const { output, format } = await run((place) =>
      commandWith(sandbox, "azurerm", { ...place, ...settings }),
    );
    expect(output).toContain("Can't sign in to Azure");
    expect([format, redirected]).toEqual([3, []]);
  });
});
