// What the S3 store sends, as recorded by a server that agrees to everything. test/terraform runs it against moto.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { PACE } from "../../../src/stores/backends/attempt.js";
import { openS3 } from "../../../src/stores/s3/index.js";
import { lockRecord, NEW, OLD, upgrade, withoutPauses } from "../backends/faults.js";
import { serve } from "../backends/proxy.js";
import { refusalOf } from "../backends/refusal.js";

const ROLE = "arn:aws:iam::111111111111:role/states";
const KEYS = { access_key: "SETTING", secret_key: "hunter2" };
const ENV_KEYS = { AWS_ACCESS_KEY_ID: "ENVIRONMENT", AWS_SECRET_ACCESS_KEY: "hunter2" };
const failure = (code) => `<Error><Code>${code}</Code><Message>hunter2</Message></Error>`;

function stsAnswer(action) {
  const result = `<Account>111111111111</Account><Credentials><AccessKeyId>${action}</AccessKeyId>
    <SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>`;
  return `<${action}Response><${action}Result>${result}</${action}Result></${action}Response>`;
}

/** `override` may give a status and a body for a request. */
async function setUp(override: (request) => [number, string] | undefined = () => undefined) {
  const seen = [];
  const { url, close } = await serve(async (incoming, response) => {
    const { method, headers } = incoming;
    const body = await text(incoming);
    const form = Object.fromEntries(new URLSearchParams(body));
    const signer = /Credential=(\w+)/.exec(headers.authorization ?? "")?.[1];
    const request = { method, headers, body, form, signer, url: decodeURIComponent(incoming.url) };
    seen.push(request);
    const usual = form.Action ? stsAnswer(form.Action) : { GET: String(OLD), POST: "{}" }[method];
    const [status, content] = override(request) ?? [200, request.url.includes("list-type") ? "<L/>" : usual];
    response.writeHead(status, { etag: '"tag"' }).end(content);
  });
  const folder = mkdtempSync(join(tmpdir(), "s3-"));
  onTestFinished(() => (close(), rmSync(folder, { recursive: true })));

  const common = { bucket: "bucket", key: "key", region: "eu-west-1", skip_metadata_api_check: "true" };
  const old = { ...common, endpoint: url, dynamodb_endpoint: url, sts_endpoint: url };
  const eras = {
    "0.11": old,
    "0.12": { ...old, acl: null },
    "1.6": { ...common, acl: null, endpoints: { s3: url, dynamodb: url, sts: url, sso: null } },
  };
  const backend = (settings, env = {}, era = "1.6") =>
    openS3({ ...eras[era], ...settings }, { folder, env: { HOME: folder, ...env } });
  return {
    url,
    seen,
    backend,
    open: async (...args: Parameters<typeof backend>) => (await backend(...args)).store("default"),
    file: (name, content) => (writeFileSync(join(folder, name), content), name),
  };
}

withoutPauses();

describe("storing", () => {
  const CUSTOMER_KEY = Buffer.alloc(32, 7).toString("base64");
  const SSE = "x-amz-server-side-encryption";
  const CUSTOMER = {
    [`${SSE}-customer-algorithm`]: "AES256",
    [`${SSE}-customer-key`]: CUSTOMER_KEY,
    [`${SSE}-customer-key-md5`]: expect.stringMatching(/==$/),
  };
  const chosen = ({ headers }) =>
    Object.fromEntries(Object.entries(headers).filter(([name]) => /^x-amz-(server|acl)/.test(name)));

  it.each([
    [{}, {}, {}],
    [{ kms_key_id: "k" }, {}, {}],
    [{ encrypt: "1", acl: "private" }, { [SSE]: "AES256", "x-amz-acl": "private" }, {}],
    [{ encrypt: true, kms_key_id: "k" }, { [SSE]: "aws:kms", [`${SSE}-aws-kms-key-id`]: "k" }, {}],
    [{ encrypt: true, sse_customer_key: CUSTOMER_KEY }, CUSTOMER, CUSTOMER],
  ])("treats the state and its lock file as %j says", async (settings, onPut, onGet) => {
    const { open, seen } = await setUp();
    expect(await upgrade(await open({ ...KEYS, ...settings, use_lockfile: true }))).toEqual([]);
    expect(seen.map(({ method }) => method)).toEqual(["PUT", "GET", "PUT", "GET"]);
    expect(seen.map(chosen)).toEqual([onPut, onGet, onPut, onGet]);
  });

  it("sends OpenTofu's tags", async () => {
    const { open, seen } = await setUp();
    await upgrade(
      await open({ ...KEYS, use_lockfile: true, state_tags: { a: "b&c" }, lock_tags: { l: "1" } }),
    );
    expect(seen.flatMap(({ headers }) => headers["x-amz-tagging"] ?? [])).toEqual(["l=1", "a=b%26c"]);
  });

  it.each([
    ["1.6", {}, "x-amz-checksum-sha256"],
    ["1.6", { skip_s3_checksum: true }, "content-md5"],
    ["0.11", {}, "content-md5"],
  ])("sends the checksum of %s with %j", async (era, settings, header) => {
    const { open, seen } = await setUp();
    await upgrade(await open({ ...KEYS, ...settings }, {}, era));
    expect(Object.keys(seen[1].headers).filter((name) => /checksum|md5/.test(name))).toEqual([header]);
  });

  it("writes to a server that knows no conditions, once it has seen that nothing changed", async () => {
    const { open, seen } = await setUp(
      ({ headers }) => headers["if-match"] && [501, failure("NotImplemented")],
    );
    expect(await upgrade(await open(KEYS))).toEqual([]);
    expect(seen.map(({ method }) => method)).toEqual(["GET", "PUT", "GET", "PUT"]);
    expect(seen[3].body).toBe(String(NEW));
  });

  it.each([
    ["0.11", "default", "a/key", "./a//key"],
    ["0.11", "w", "p/w/a/key", "p//w/./a//key"],
    ["0.12", "w", "p/w/a/key", "p/w/a/key"],
    ["1.6", "default", "./a//key", "./a//key"],
  ])("forms keys as %s does, in the workspace %s", async (era, workspace, objectKey, lockKey) => {
    const { backend, seen } = await setUp();
    const settings = { ...KEYS, key: "./a//key", workspace_key_prefix: "p/", lock_table: "locks" };
    const store = (await backend(settings, {}, era)).store(workspace);
    await store.lock(lockRecord());
    await store.read();
    expect(JSON.parse(seen[0].body).Item.LockID.S).toBe(`bucket/${lockKey}`);
    expect(seen.find(({ method }) => method === "GET").url.split("?")[0]).toBe(`/bucket/${objectKey}`);
  });

  it.each([
    [{ surprise: "hunter2" }, "surprise is not implemented"],
    [{ assume_role: { role_arn: ROLE, surprise: true } }, "assume_role.surprise is not implemented"],
    [{ sse_customer_key: "hunter2" }, "sse_customer_key must be 32 bytes"],
    [{ shared_config_files: ["a", "b"] }, "shared_config_files is not implemented for more"],
    [{ bucket: null }, "bucket is missing"],
  ])("refuses %j by name", async (settings, words) => {
    const message = await refusalOf(async () => (await setUp()).open({ ...KEYS, ...settings }));
    expect(message).toContain(words);
    expect(message).not.toContain("hunter2");
  });

  it.each([
    ["stalls", 99, "didn't answer in time"],
    ["is past the size limit", 2 ** 30, "512 MiB"],
  ])("gives up a download that %s", async (_, length, words) => {
    const { url, close } = await serve((_, response) =>
      response.writeHead(200, { "content-length": length }).write("{"),
    );
    const store = await (await setUp()).open({ ...KEYS, endpoints: { s3: url } });
    const { request } = PACE;
    onTestFinished(() => (close(), void (PACE.request = request)));
    await store.lock(lockRecord());
    if (length === 99) PACE.request = 20;
    expect(await refusalOf(store.read)).toContain(words);
  });

  it("tells two servers apart, but not two ways to one", async () => {
    const [one, two] = [await setUp(), await setUp()];
    const { identity } = await one.open(KEYS);
    expect((await one.open({ region: "us-east-1" }, ENV_KEYS, "0.11")).identity).toBe(identity);
    expect((await two.open(KEYS)).identity).not.toBe(identity);
  });
});

describe("listing workspaces", () => {
  it("follows every page", async () => {
    const page = (name, rest) => `<L><Contents><Key>env:/${name}/key</Key></Contents>${rest}</L>`;
    const { backend } = await setUp(({ url }) => [
      200,
      url.includes("token=next")
        ? page("a", "")
        : page("b", "<NextContinuationToken>next</NextContinuationToken>"),
    ]);
    expect(await (await backend(KEYS)).workspaces()).toEqual(["default", "a", "b"]);
  });

  it("goes without the right to list only where Terraform does", async () => {
    const { backend } = await setUp(() => [403, failure("AccessDenied")]);
    expect(await (await backend(KEYS)).workspaces()).toEqual(["default"]);
    const message = await refusalOf((await backend({ ...KEYS, workspace_key_prefix: "p" })).workspaces);
    expect(message).toMatch(/^Can't list the workspaces: the server answered 403 \(AccessDenied\)\./);
  });
});

describe("credentials", () => {
  const PROFILES = ["default", "team"].map(
    (name) => `[${name}]\naws_access_key_id=${name}\naws_secret_access_key=s\n`,
  );

  it.each([
    ["1.6", { ...KEYS, profile: "team" }, ENV_KEYS, "SETTING"],
    ["1.6", { profile: "team" }, ENV_KEYS, "team"],
    ["0.11", { profile: "team" }, ENV_KEYS, "ENVIRONMENT"],
    ["1.6", {}, { ...ENV_KEYS, AWS_PROFILE: "team" }, "ENVIRONMENT"],
    ["1.6", {}, { AWS_PROFILE: "team" }, "team"],
    ["0.11", {}, {}, "default"],
  ])("come in the order of %s, given %j and %j", async (era, settings, env, signer) => {
    const { open, seen, file } = await setUp();
    const shared_credentials_file = file("credentials", PROFILES.join(""));
    await (await open({ ...settings, shared_credentials_file }, env, era)).read();
    expect(seen).toMatchObject([{ signer }]);
  });

  it.each([
    ["0.11", { role_arn: ROLE, external_id: "x", session_name: "me", assume_role_policy: "{}" }],
    [
      "1.6",
      { assume_role: { role_arn: ROLE, external_id: "x", session_name: "me", policy: "{}", tags: null } },
    ],
  ])("assume a role as %s names it, once for any number of states", async (era, role) => {
    const { backend, seen } = await setUp();
    const read = async (key) => {
      const opened = await backend({ ...KEYS, ...role, key, dynamodb_table: "locks" }, {}, era);
      await opened.store((await opened.workspaces())[0]).read();
    };
    await Promise.all(["a", "b", "c"].map(read));
    const form = { RoleArn: ROLE, ExternalId: "x", RoleSessionName: "me", Policy: "{}" };
    expect(seen[0]).toMatchObject({ signer: "SETTING", form });
    // One listing, and then an object and a digest for each.
    expect(seen.slice(1).map(({ signer }) => signer)).toEqual(Array(7).fill("AssumeRole"));
  });

  it("come from a web identity, which may then assume a role", async () => {
    const { open, seen, file } = await setUp();
    const assume_role_with_web_identity = { role_arn: ROLE, web_identity_token_file: file("token", "jwt\n") };
    await (await open({ assume_role_with_web_identity, assume_role: { role_arn: ROLE } }, ENV_KEYS)).read();
    expect(seen).toMatchObject([
      { form: { WebIdentityToken: "jwt" } },
      { signer: "AssumeRoleWithWebIdentity" },
      { signer: "AssumeRole" },
    ]);
  });

  it("come from a profile with a role and endpoints of its own", async () => {
    const { open, seen, file, url } = await setUp();
    const profile = `[profile admin]\nrole_arn=${ROLE}\nsource_profile=team\nendpoint_url=${url}\nservices=own\n`;
    const store = await open({
      profile: "admin",
      endpoints: null,
      shared_credentials_files: [file("credentials", PROFILES.join(""))],
      shared_config_files: [file("config", `${profile}[services own]\ns3 =\n  endpoint_url = ${url}/own\n`)],
    });
    expect(store.identity).toContain(`${url}/own`);
    await store.read();
    await store.read();
    expect(seen.map(({ signer }) => signer)).toEqual(["team", "AssumeRole", "AssumeRole"]);
  });

  it.each(["tool", "admin"])("never come from a program that a profile names: %s", async (profile) => {
    const { open, seen, file } = await setUp();
    const profiles = `[profile tool]\ncredential_process=true\n[profile admin]\nrole_arn=${ROLE}\nsource_profile=tool\n`;
    const settings = { profile, shared_config_files: [file("config", profiles)] };
    expect(await refusalOf(() => open(settings))).toContain("credential_process");
    expect(seen).toEqual([]);
  });

  it("are refused before any request where there are none", async () => {
    const { open, seen } = await setUp();
    const store = await open({ dynamodb_table: "locks" });
    expect(await refusalOf(() => store.lock(lockRecord()))).toMatch(
      /^Can't get AWS credentials: none were found/,
    );
    expect(await refusalOf(() => open({ profile: "typo" }))).toContain("not in the shared files");
    expect(seen).toEqual([]);
  });

  it.each([
    [{ allowed_account_ids: ["111111111111"] }, true],
    [{ allowed_account_ids: ["2"] }, false],
    [{ forbidden_account_ids: ["111111111111"] }, false],
    [{ forbidden_account_ids: ["2"] }, true],
  ])("are checked against %j", async (settings, isAllowed) => {
    const { open, seen } = await setUp();
    const errors = await upgrade(await open({ ...KEYS, ...settings }));
    expect(errors).toMatchObject(isAllowed ? [] : [{ diagnostic: { code: "wrong-account" } }]);
    expect(seen).toHaveLength(isAllowed ? 3 : 1);
  });

  it("may lack the right to read the digest, but only for a check", async () => {
    const denied = '{"__type": "AccessDeniedException"}';
    const { open } = await setUp(({ body }) => (body.includes("-md5") ? [400, denied] : undefined));
    const store = await open({ ...KEYS, dynamodb_table: "locks" });
    expect(await store.read()).toEqual(OLD);
    expect(await upgrade(store)).toMatchObject([{ diagnostic: { code: "backend-failed" } }]);
  });
});
