// The built command on S3 and HTTP, with the real Terraform as the other party.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { startProxy } from "../../stores/backends/proxy.js";
import { lockedAt, startStateServer } from "../../stores/http/server.js";
import { BOTH_BUILDS } from "../../support/command.js";
import { fixture } from "../../support/fixtures.js";
import { folderWith } from "../real.js";
import { createBucket, md5, todaysSettings } from "./bucket.js";
import { startMoto } from "./moto.js";
import { command, startCommand, terraform } from "./parties.js";

const [moto, http] = await Promise.all([startMoto(), startStateServer()]);
afterAll(() => (moto.close(), http.close()));
const bucket = await createBucket(moto.url);

const SECRET = "planted-credential";
const UPGRADE = ["--target", "1.x", "--backend", "--fix-names"];

const BACKENDS = {
  s3(url, key, todayOnly = {}) {
    const { endpoints, use_path_style, ...both } = todaysSettings(url);
    const common = {
      ...both,
      secret_key: SECRET,
      bucket: bucket.name,
      key,
      dynamodb_table: bucket.name,
      encrypt: true,
    };
    return {
      old: { ...common, endpoint: url, dynamodb_endpoint: url, sts_endpoint: url, force_path_style: true },
      today: { ...common, endpoints, use_path_style, ...todayOnly },
      workspaces: ["default", "staging"],
      stored: (workspace) => bucket.get(workspace === "default" ? key : `env:/${workspace}/${key}`),
    };
  },
  http(url, key) {
    const settings = { ...lockedAt(`${url}/${key}`), username: "me", password: SECRET };
    return {
      old: settings,
      today: settings,
      workspaces: ["default"],
      stored: async () => http.states.get(`/${key}`),
    };
  },
};

function configuration(folder, type, settings, module) {
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
  return {
    [`${folder}/main.tf`]: `terraform {\nbackend "${type}" {\n${lines.join("")}}\n}\nmodule "${module}" {\nsource = "./child"\n}\n`,
    [`${folder}/child/main.tf`]:
      'resource "null_resource" "a" {\ntriggers = {\nin = "${terraform.workspace}"\n}\n}\n',
  };
}

/** A state that 0.11 has applied, with the old configuration in old/ and today's in new/. */
async function applied(type, today, { workspaces = undefined, ...todayOnly } = {}) {
  const proxy = await startProxy(type === "s3" ? moto.url : http.url);
  onTestFinished(proxy.close);
  const key = randomUUID();
  const backend = BACKENDS[type](proxy.url, key, todayOnly);
  const { folder } = folderWith({
    ...configuration("old", type, backend.old, "1st"),
    ...configuration("new", type, backend.today, "_1st"),
  });
  const [before, after] = [terraform("0.11", join(folder, "old")), terraform(today, join(folder, "new"))];
  workspaces ??= backend.workspaces;
  await before.run("init");
  for (const workspace of workspaces) {
    if (workspace !== "default") await before.run(`workspace new ${workspace}`);
    await before.run("apply -auto-approve");
  }
  // It can't convert the state, but has recorded the backend by then.
  await after.attempt("init");
  const stored = () => Promise.all(workspaces.map(async (name) => String(await backend.stored(name))));
  return { folder, key, proxy, before, after, workspaces, stored };
}

async function expectStatus(status, folder, ...args) {
  const result = await command(folder, ...args);
  expect(result.status, result.output).toBe(status);
  expect(result.output).not.toContain(SECRET);
  return result;
}

it.each([
  ["s3", "1.15", "new"],
  ["s3", "tofu", "old"],
  ["http", "1.15", "old"],
  ["http", "tofu", "new"],
])(
  "takes %s to a clean plan by %s, from the pointer in %s/, and back",
  BOTH_BUILDS,
  async (type, today, from) => {
    const { folder, proxy, before, after, workspaces, stored } = await applied(type, today);
    const originals = await stored();

    // Both folders point to the same states. A check takes no lock.
    proxy.seen.length = 0;
    const { stdout } = await expectStatus(2, folder, ...UPGRADE, "--check", "--report", "json", ".");
    expect(JSON.parse(stdout).files).toHaveLength(workspaces.length);
    const changes = proxy.seen.filter(
      ({ method, headers }) => method !== "GET" && !/GetItem/.test(`${headers["x-amz-target"]}`),
    );
    expect(changes).toEqual([]);

    await expectStatus(0, folder, ...UPGRADE, "--write", from);
    await after.run("init");
    for (const workspace of workspaces) await after.run("plan -detailed-exitcode", workspace);

    await expectStatus(0, folder, "--restore", "--backend", from);
    expect(await stored()).toEqual(originals);
    for (const workspace of workspaces) await before.run("plan -detailed-exitcode", workspace);
  },
);

it.each(["0.12", "0.13"])("follows the pointers that Terraform %s leaves", async (name) => {
  const key = randomUUID();
  const state = Buffer.from(fixture("example").input);
  await bucket.put(`env:/staging/${key}`, state);
  http.states.set(`/${key}`, state);
  const { folder } = folderWith({
    ...configuration("s3", "s3", BACKENDS.s3(moto.url, key).old, "child"),
    ...configuration("http", "http", BACKENDS.http(http.url, key).old, "child"),
  });
  for (const type of ["s3", "http"]) {
    await terraform(name, join(folder, type)).attempt("init -get-plugins=false");
  }
  const { stdout } = await expectStatus(2, folder, ...UPGRADE, "--check", "--report", "json", ".");
  const outdated = JSON.parse(stdout).files.filter(({ status }) => status === "outdated");
  expect(outdated.map(({ path }) => path)).toEqual([
    `${http.url}/${key}`,
    `s3://${bucket.name}/env:/staging/${key}`,
  ]);
});

it.each(["s3", "http"])("shares the lock of %s with Terraform 0.11", async (type) => {
  const { folder, proxy, before, stored } = await applied(type, "1.15", { workspaces: ["default"] });
  const originals = await stored();
  await before.whileLocking(async () => {
    const { output } = await expectStatus(1, folder, ...UPGRADE, "--write", "old");
    expect(output).toContain("OperationTypeApply");
  });
  expect(await stored()).toEqual(originals);

  let refused;
  proxy.faultAt = async ({ body }) => {
    if (body.includes('"version": 4')) refused ??= await before.attempt("plan");
    return undefined;
  };
  await expectStatus(0, folder, ...UPGRADE, "--write", "old");
  expect(refused.output).toContain("Error acquiring the state lock");
});

it("shares S3's lock file with Terraform 1.15", async () => {
  const settings = { workspaces: ["default"], use_lockfile: true, dynamodb_table: null };
  const { folder, proxy, after } = await applied("s3", "1.15", settings);
  await expectStatus(0, folder, ...UPGRADE, "--write", "new");
  await after.run("init");
  await after.whileLocking(async () => {
    const { output } = await expectStatus(1, folder, "--restore", "--backend", "new");
    expect(output).toContain("OperationTypeApply");
  });

  let refused;
  proxy.faultAt = async ({ body }) => {
    if (body.includes('"version": 3')) refused ??= await after.attempt("plan");
    return undefined;
  };
  await expectStatus(0, folder, "--restore", "--backend", "new");
  expect(refused.output).toMatch(/Error acquiring the state lock[^]*tfstate-upgrade/);
});

it("leaves a state that Terraform reads when it is killed on either side of the object, and then finishes", async () => {
  const { folder, key, proxy, before, after, stored } = await applied("s3", "1.15", {
    workspaces: ["default"],
  });
  async function killAt(isFatal, party) {
    const { child, finished } = startCommand(folder, ...UPGRADE, "--write", "new");
    proxy.faultAt = (seen) => (isFatal(seen) && child.kill("SIGKILL") ? "drop-before" : undefined);
    await finished;
    proxy.faultAt = () => undefined;
    expect(await bucket.digest(key)).toBeUndefined();
    expect(await party.run("state pull")).toContain("null_resource");
    await party.run(`force-unlock -force ${JSON.parse((await bucket.item(key)).Info.S).ID}`);
  }
  await killAt(({ method }) => method === "PUT", before);
  await killAt(({ body }) => body.includes('"Digest":') && proxy.seen.at(-2).method === "PUT", after);

  await expectStatus(0, folder, ...UPGRADE, "--write", "new");
  expect(await bucket.digest(key)).toBe(md5(Buffer.from((await stored())[0])));
  await expectStatus(0, folder, "--restore", "--backend", "new");
  await before.run("plan -detailed-exitcode");
});

it("keeps credentials out of every report of a failure", BOTH_BUILDS, async () => {
  const proxy = await startProxy(moto.url);
  onTestFinished(proxy.close);
  proxy.faultAt = () => "refuse";
  const pointer = (type, config) => JSON.stringify({ version: 3, backend: { type, config } });
  const address = `${proxy.url.replace("//", `//me:${SECRET}@`)}/state?token=${SECRET}`;
  const { folder } = folderWith({
    "a/.terraform/terraform.tfstate": pointer("s3", {
      ...BACKENDS.s3(proxy.url, "key").today,
      token: SECRET,
    }),
    "b/.terraform/terraform.tfstate": pointer("http", lockedAt(address)),
    "c/.terraform/terraform.tfstate": pointer("http", { address: `ftp://${SECRET}` }),
    "d/.terraform/terraform.tfstate": pointer("pg", { conn_str: SECRET }),
    "e/.terraform/terraform.tfstate": `{"backend": ${SECRET}`,
  });
  for (const format of ["text", "github"]) {
    await expectStatus(1, folder, ...UPGRADE, "--check", "--report", format, ".");
  }
  const { stdout } = await expectStatus(1, folder, ...UPGRADE, "--write", "--report", "json", ".");
  expect(
    JSON.parse(stdout)
      .files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code))
      .sort(),
  ).toEqual([
    "backend-failed",
    "backend-failed",
    "pointer-damaged",
    "unsupported-backend",
    "unsupported-backend-setting",
  ]);
});
