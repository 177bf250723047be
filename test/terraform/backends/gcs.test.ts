import { createVerify, generateKeyPairSync, randomBytes, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it } from "vitest";
import { openGcs } from "../../../src/stores/gcs/index.js";
import { serve } from "../../stores/backends/proxy.js";
import { createEmulator } from "../../stores/gcs/emulator.js";
import { BOTH_BUILDS } from "../../support/command.js";
import { commandWith, describeRoundTrip, OLD_STATE, workingFolder } from "./round-trip.js";
import { createSandbox } from "./sandbox.js";

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const credentials = JSON.stringify({
  type: "service_account",
  client_email: "dummy@example.iam.gserviceaccount.com",
  private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
});

const reply = (response, status, body) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** Gives the emulator's token for our key's signature or our user's refresh token. */
async function signIn(request, response) {
  const form = new URLSearchParams(await text(request));
  const [, signed = "", signature = ""] = /^(.*)\.(.*)$/.exec(form.get("assertion")) ?? [];
  const isKnown =
    form.get("refresh_token") === "dummy-refresh" ||
    createVerify("RSA-SHA256").update(signed).verify(publicKey, signature, "base64url");
  if (isKnown) reply(response, 200, { access_token: "dummy-token", token_type: "Bearer", expires_in: 3600 });
  else reply(response, 400, { error: "invalid_grant" });
}

const impersonations = [];
async function impersonate(request, response) {
  const { delegates, scope } = JSON.parse(await text(request));
  impersonations.push({ url: request.url, token: request.headers.authorization, delegates, scope });
  reply(response, 200, { accessToken: "dummy-token", expireTime: "2999-01-01T00:00:00Z" });
}

const gcs = createEmulator();
const server = await serve(gcs.listener);
afterAll(server.close);
const sandbox = await createSandbox({
  "storage.googleapis.com": gcs.listener,
  "storage.example": gcs.listener,
  "www.googleapis.com": (request, response) =>
    (request.url.startsWith("/oauth2") ? signIn : gcs.listener)(request, response),
  "accounts.google.com": signIn,
  "oauth2.googleapis.com": signIn,
  "iamcredentials.googleapis.com": impersonate,
});

const place = { bucket: "estate", prefix: "team/app", encryption_key: randomBytes(32).toString("base64") };
describeRoundTrip("gcs", {
  sandbox,
  old: { ...place, credentials, project: "dummy" },
  today: { ...place, access_token: "dummy-token" },
  openStore: async (workspace) => {
    const direct = { access_token: "dummy-token", storage_custom_endpoint: `${server.url}/storage/v1/` };
    return (await openGcs({ ...place, ...direct }, { folder: "/nowhere", env: {} })).store(workspace);
  },
  stored: (workspace) => gcs.objects.get(`estate/team/app/${workspace}.tfstate`).bytes,
});

describe("gcs", () => {
  const formatAt = (path) => JSON.parse(gcs.objects.get(path).bytes).version;

  it("finds the state where 0.11 puts it for `path`", async () => {
    const terraform = await workingFolder(sandbox, "0.11", "gcs", {
      bucket: "early",
      path: "a/b.tfstate",
      credentials,
    });
    expect(formatAt("early/a/b.tfstate")).toBe(3);
    expect((await terraform.command("--target", "1.x", "--write")).status).toBe(0);
    expect(formatAt("early/a/b.tfstate")).toBe(4);
  });

  it("impersonates, reaches a custom endpoint and names the KMS key as 1.15 does", async () => {
    const terraform = await workingFolder(sandbox, "1.15", "gcs", {
      bucket: "borrowed",
      access_token: "of-the-user",
      impersonate_service_account: "a@example.iam.gserviceaccount.com",
      impersonate_service_account_delegates: ["b@example.iam.gserviceaccount.com"],
      kms_encryption_key: "projects/p/locations/l/keyRings/r/cryptoKeys/k",
      storage_custom_endpoint: "https://storage.example/storage/v1/b",
    });
    const [theirs] = impersonations.splice(0);
    const { kmsKeyName } = gcs.objects.get("borrowed/default.tfstate");
    gcs.put("borrowed/default.tfstate", OLD_STATE);
    const { status, output } = await terraform.command("--target", "1.x", "--write");
    expect(status, output).toBe(0);
    expect(impersonations).toEqual([theirs]);
    expect(kmsKeyName).toMatch(/^projects/);
    expect(gcs.objects.get("borrowed/default.tfstate")).toMatchObject({ kmsKeyName });
  });

  it("signs in with the login that gcloud keeps", BOTH_BUILDS, async () => {
    const bucket = randomUUID();
    gcs.put(`${bucket}/default.tfstate`, OLD_STATE);
    const login = {
      type: "authorized_user",
      client_id: "a",
      client_secret: "b",
      refresh_token: "dummy-refresh",
    };
    const files = { ".config/gcloud/application_default_credentials.json": JSON.stringify(login) };
    const { status, output } = await commandWith(sandbox, "gcs", { bucket }, {}, files);
    expect(status, output).toBe(0);
    expect(formatAt(`${bucket}/default.tfstate`)).toBe(4);
  });
});
