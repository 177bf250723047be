// Keys of service accounts, and impersonation by a setting, go to fixed hosts: test/terraform/backends has those.
import { text } from "node:stream/consumers";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { openGcs } from "../../../src/stores/gcs/index.js";
import { workspace } from "../../support/command.js";
import { withoutPauses } from "../backends/faults.js";
import { serve } from "../backends/proxy.js";

let seen = [];
let hasMetadata = true;
const google = await serve(async (request, response) => {
  const { url, headers } = request;
  seen.push({ url, headers, body: await text(request) });
  const reply = (status, body) =>
    response
      .writeHead(status, { "content-type": "application/json", "metadata-flavor": "Google" })
      .end(JSON.stringify(body));
  if (url.startsWith("/moved")) response.writeHead(307, { location: `${google.url}/elsewhere` }).end();
  else if (url.startsWith("/denied")) reply(400, { error: "invalid_grant", error_description: "hunter2" });
  else if (url.startsWith("/token")) reply(200, { access_token: "federated", expires_in: 3600 });
  else if (url.endsWith(":generateAccessToken")) {
    reply(200, { accessToken: "borrowed", expireTime: "2999-01-01T00:00:00Z" });
  } else if (url.startsWith("/computeMetadata")) {
    reply(hasMetadata ? 200 : 404, { access_token: "machine", expires_in: 3600 });
  } else reply(200, {});
});
vi.stubEnv("GCE_METADATA_HOST", new URL(google.url).host);
afterAll(google.close);
beforeEach(() => {
  seen = [];
  hasMetadata = true;
});

const federated = (path = "token", credential_source = { url: `${google.url}/subject` }) => ({
  type: "external_account",
  audience: "//iam.example/projects/1/locations/global/workloadIdentityPools/p/providers/p",
  subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
  token_url: `${google.url}/${path}`,
  credential_source,
});
const user = (path = "token") => ({
  type: "external_account_authorized_user",
  client_id: "client",
  client_secret: "hunter2",
  refresh_token: "hunter2",
  token_url: `${google.url}/${path}`,
});
const impersonating = (source_credentials) => ({
  type: "impersonated_service_account",
  service_account_impersonation_url: `${google.url}/v1/projects/-/serviceAccounts/a@b.example:generateAccessToken`,
  delegates: ["c@b.example"],
  source_credentials,
});
const json = JSON.stringify;

/** The token with which a request reaches the bucket. */
async function tokenWith(settings, env = {}, files = {}) {
  const { folder } = workspace(files);
  const all = { bucket: "b", storage_custom_endpoint: `${google.url}/storage/v1/`, ...settings };
  await (await openGcs(all, { folder, env: { HOME: folder, ...env } })).workspaces();
  return seen.at(-1).headers.authorization;
}
const messageOf = (promise) => promise.catch((error) => error.diagnostic.message);

describe("Google's credentials", () => {
  withoutPauses();
  const LOGIN = ".config/gcloud/application_default_credentials.json";

  it.each([
    [
      "access_token",
      { access_token: "given", credentials: "x" },
      { GOOGLE_OAUTH_ACCESS_TOKEN: "no" },
      {},
      "given",
    ],
    ["GOOGLE_OAUTH_ACCESS_TOKEN", { credentials: "x" }, { GOOGLE_OAUTH_ACCESS_TOKEN: "set" }, {}, "set"],
    [
      "credentials as JSON",
      { credentials: json(user()) },
      { GOOGLE_BACKEND_CREDENTIALS: "x" },
      {},
      "federated",
    ],
    ["credentials as a path", { credentials: "~/key" }, {}, { key: json(federated()) }, "federated"],
    [
      "GOOGLE_BACKEND_CREDENTIALS",
      {},
      { GOOGLE_BACKEND_CREDENTIALS: json(user()), GOOGLE_CREDENTIALS: "x" },
      {},
      "federated",
    ],
    [
      "GOOGLE_CREDENTIALS",
      {},
      { GOOGLE_CREDENTIALS: "key", GOOGLE_APPLICATION_CREDENTIALS: "x" },
      { key: json(user()) },
      "federated",
    ],
    [
      "GOOGLE_APPLICATION_CREDENTIALS",
      {},
      { GOOGLE_APPLICATION_CREDENTIALS: "key" },
      { key: json(user()), [LOGIN]: "x" },
      "federated",
    ],
    ["gcloud's login", {}, {}, { [LOGIN]: json(impersonating(user())) }, "borrowed"],
    ["the metadata server", {}, {}, {}, "machine"],
  ])("takes %s before what follows it", async (_, settings, env, files, token) => {
    expect(await tokenWith(settings, env, files)).toBe(`Bearer ${token}`);
  });

  it("impersonates with the source's token, through the delegates", async () => {
    await tokenWith({ credentials: json(impersonating(user())) });
    const { headers, body } = seen.at(-2);
    expect(headers.authorization).toBe("Bearer federated");
    expect(JSON.parse(body)).toMatchObject({
      delegates: ["projects/-/serviceAccounts/c@b.example"],
      scope: ["https://www.googleapis.com/auth/devstorage.read_write"],
    });
  });

  it.each([
    ["a user's", user("moved")],
    ["a federated identity's", federated("moved")],
    ["an impersonator's", impersonating(federated("moved"))],
  ])("takes %s secret along no redirect", async (_, account) => {
    expect(await messageOf(tokenWith({ credentials: json(account) }))).toContain(
      "Can't sign in to Google Cloud",
    );
    expect(seen.at(-1).url).toBe("/moved");
  });

  it.each([
    [json(user("denied")), "Can't sign in to Google Cloud: the server answered 400"],
    ['{"private_key": "hunter2', "credentials is neither"],
    ['{"type": "service_account", "private_key": "hunter2"}', "credentials is neither"],
    [
      json(federated("token", { executable: { command: "hunter2" } })),
      "credentials takes its token from a program",
    ],
  ])("says what is wrong with %s, and shows none of it", async (credentials, words) => {
    const message = await messageOf(tokenWith({ credentials }));
    expect(message).toContain(words);
    expect(message).not.toContain("hunter2");
  });

  it("says how to give credentials where there are none", async () => {
    hasMetadata = false;
    expect(await messageOf(tokenWith({}))).toContain("gcloud auth application-default login");
  });
});
