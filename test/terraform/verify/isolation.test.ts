import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ENVIRONMENT, isolated, pluginOptions, program, succeed } from "../../../scripts/programs.js";
import { BOTH_BUILDS } from "../../support/command.js";
import { entry, legacy } from "../../support/states.js";
import { TODAY } from "../versions.js";
import { estate, programOf, PROVIDERS } from "./estate.js";

const STATE = legacy({ "null_resource.a": entry() });
const MAIN = 'resource "null_resource" "a" {}\n';
const NULL = { null: PROVIDERS.null };
const PATIENTLY = { timeout: 120_000 };

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

describe.each([...TODAY, "1.5"])("under %s", (name) => {
  it("never reaches the real backend", async () => {
    let connections = 0;
    const server = createServer((socket) => {
      connections++;
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    });
    const host = await listen(server);
    const http = `terraform {\n backend "http" { address = "http://${host}" }\n}`;
    const cloud = `terraform {\n cloud {\n hostname = "${host}"\n organization = "x"\n workspaces { name = "x" }\n }\n}`;
    const pointer = JSON.stringify({
      version: 3,
      backend: { type: "http", config: { address: `http://${host}` }, hash: 1 },
    });
    const user = estate(
      {
        "a/main.tf": MAIN + http,
        "a/zzz_override.tf": cloud,
        "control/main.tf": http,
        "b/main.tf": MAIN + cloud,
        "b/~é_override.tf": http,
        "b/~é_override.tofu": http,
        ...Object.fromEntries(
          ["a", "b"].flatMap((folder) => [
            [`${folder}/terraform.tfstate`, STATE],
            [`${folder}/.terraform/terraform.tfstate`, pointer],
            [`${folder}/data/terraform.tfstate`, pointer],
          ]),
        ),
      },
      { name, hasLoopback: true },
    );
    const before = user.snapshot();
    const { found } = await user.verify(["--check", "a/terraform.tfstate", "b/terraform.tfstate"], {
      TF_CLI_ARGS_init: `${user.plugins} -backend-config address=http://${host} -migrate-state -force-copy -backend=false`,
      TF_DATA_DIR: "data",
      TF_WORKSPACE: "other",
    });
    expect({ found, connections }).toEqual({ found: ["passed", "passed"], connections: 0 });
    expect(user.snapshot()).toEqual(before);

    // The server does hear from a program that is left to itself.
    const init = spawn(programOf(name), ["init"], {
      cwd: user.path("control"),
      env: ENVIRONMENT,
      stdio: "ignore",
    });
    await once(init, "close");
    expect(connections).toBeGreaterThan(0);
  });

  it("sees the files and paths that the user's own plan sees, and writes to none", async () => {
    const zip = (label, output) =>
      `data "archive_file" "${label}" {\n type = "zip"\n source_dir = "\${path.module}/code"\n output_path = "${output}"\n}\n`;
    const user = estate(
      {
        "live/app/main.tf": `
          variable "size" {}
          module "absolute" { source = "ABSOLUTE" }
          module "near" { source = "../../modules/near" }
          module "installed" { source = "ARCHIVE" }
          ${zip("here", "${path.module}/here.zip")}
          ${zip("absolute", "${path.cwd}/absolute.zip")}
          ${zip("outside", "../../build/code-${var.size}.zip")}
          ${zip("linked", "linked/code.zip")}
          resource "null_resource" "paths" {
            triggers = {
              cwd = path.cwd, root = path.root, absolute = abspath(path.root), size = var.size
              name = basename(path.cwd), text = file("../shared.txt"), zip = data.archive_file.outside.output_sha
            }
          }
          resource "null_resource" "next" { triggers = { id = null_resource.paths.id, cwd = null_resource.paths.triggers.cwd } }
          resource "local_file" "absolute" {
            filename = "\${abspath(path.module)}/made.txt"
            content  = "in \${path.cwd}"
          }
          output "where" { value = path.cwd }`,
        "live/app/code/index.js": "1",
        "live/shared.txt": "shared",
        "live/app.tfvars": "size = 2",
        "modules/near/main.tf": `${zip("own", "${path.module}/own.zip")}
          resource "null_resource" "a" { triggers = { path = path.module, absolute = abspath(path.module) } }`,
        "modules/near/code/index.js": "2",
        "far/main.tf": `${zip("own", "${path.module}/own.zip")}
          resource "null_resource" "a" { triggers = { path = path.module } }`,
        "far/code/index.js": "3",
        "elsewhere/.keep": "",
      },
      { name },
    );
    const archive = user.path("far.tar.gz");
    execFileSync("tar", ["-czf", archive, "-C", user.path("far"), "."]);
    user.write({
      "live/app/main.tf": user
        .read("live/app/main.tf")
        .replace("ARCHIVE", archive)
        .replace("ABSOLUTE", user.path("far")),
    });
    symlinkSync(user.path("elsewhere"), user.path("live/app/linked"));
    user.terraform("live/app", ["init"]);
    user.terraform("live/app", ["apply", "-auto-approve", "-var-file=../app.tfvars"]);
    // From here on, only what is installed can serve.
    rmSync(archive);

    const before = user.snapshot();
    const { found } = await user.verify(["--check", "live/app/terraform.tfstate"], {
      TF_CLI_ARGS_init: "",
      TF_CLI_ARGS_plan: "-var-file=../app.tfvars",
    });
    expect(found).toEqual(["passed"]);
    expect(user.snapshot()).toEqual(before);
    expect(user.leftOver()).toEqual([]);
  });
});

describe.each(TODAY)("under %s", (name) => {
  it("plans each workspace as itself, past what Terraform 0.11 left behind, and goes on after a failure", async () => {
    const stateOf = (workspace) =>
      legacy({ "null_resource.a": entry({ "triggers.%": "1", "triggers.name": workspace }) });
    const user = estate(
      {
        "app/main.tf":
          'module "m" { source = "./m" }\nresource "null_resource" "a" { triggers = { name = "${terraform.workspace}" } }',
        "app/m/main.tf": "",
      },
      { name },
    );
    const plugins = dirname(program("terraform-provider-null", "2.1.2"));
    succeed(isolated(programOf("0.11"), "init", `-plugin-dir=${plugins}`), user.path("app"));
    user.write({
      "app/.terraform/environment": "prod",
      "app/terraform.tfstate": stateOf("default"),
      "app/terraform.tfstate.d/dev/terraform.tfstate": stateOf("prod"),
      "app/terraform.tfstate.d/prod/terraform.tfstate": stateOf("prod"),
    });
    symlinkSync(pluginOptions(NULL)[0].split("=")[1], user.path("plugins"));
    const { states, found } = await user.verify(["--write", "."], {
      TF_CLI_ARGS_init: "-plugin-dir=../plugins",
    });
    expect(found).toEqual(["passed", "replace null_resource.a", "log", "passed"]);
    expect(states.map(({ path }) => JSON.parse(user.read(path)).version)).toEqual([4, 3, 4]);
  });

  it("unpacks a provider once for all states, and never into the user's folder", async () => {
    const user = estate({ "a/main.tf": MAIN }, { name });
    // A mirror of archives stands for the registry: each install from it is a download.
    const host = name === "tofu" ? "registry.opentofu.org" : "registry.terraform.io";
    const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
    const archiveOf = (type) =>
      join(
        user.top,
        "mirror",
        host,
        "hashicorp",
        type,
        `terraform-provider-${type}_${PROVIDERS[type]}_${platform}.zip`,
      );
    const archives = ["null", "random"].map((type) => {
      const source = realpathSync(program(`terraform-provider-${type}`, PROVIDERS[type]));
      return `data "archive_file" "${type}" {\n type = "zip"\n source_file = "${source}"\n output_path = "${archiveOf(type)}"\n}\n`;
    });
    user.write({
      "../packer/main.tf": archives.join(""),
      "../settings.tfrc": `provider_installation {\n filesystem_mirror { path = "${user.top}/mirror" }\n}`,
      // An archive is good for one successful install only.
      "../once": `#!/bin/sh
        "${programOf(name)}" "$@" || exit
        if [ "$1" = init ]; then truncate -s 0 "${archiveOf("random")}"; fi`,
    });
    chmodSync(join(user.top, "once"), 0o755);
    for (const command of ["init", "plan"]) user.terraform("../packer", [command]);
    const env = { TF_CLI_ARGS_init: "", TF_CLI_CONFIG_FILE: join(user.top, "settings.tfrc") };
    // This folder has one of its two providers installed.
    user.terraform("a", ["init"], env);
    truncateSync(archiveOf("null"));
    const main = `${MAIN}resource "random_pet" "a" { count = 0 }`;
    for (const folder of ["a", "b", "c"]) {
      user.write({ [`${folder}/main.tf`]: main, [`${folder}/terraform.tfstate`]: STATE });
    }

    const before = user.snapshot();
    const { found } = await user.verify(["--check", `--terraform=${user.top}/once`, "."], env);
    expect(found).toEqual(["passed", "passed", "passed"]);
    expect(user.snapshot()).toEqual(before);
  });
});

it(
  "verifies a state in a backend, which only the command itself reads, and writes none that fails",
  BOTH_BUILDS,
  async () => {
    const requests = [];
    const server = createHttpServer(({ method }, response) => {
      requests.push(method);
      response.end(STATE);
    });
    const address = `http://${await listen(server)}/state`;
    const backend = `terraform {\n backend "http" { address = "${address}" }\n}`;
    const pointer = JSON.stringify({ version: 3, backend: { type: "http", config: { address }, hash: 1 } });
    const user = estate(
      { "main.tf": MAIN + backend, ".terraform/terraform.tfstate": pointer },
      { hasLoopback: true },
    );
    expect(await user.verify(["--backend", "--check", "."])).toMatchObject({ status: 2, found: ["passed"] });
    user.write({ "main.tf": backend });
    expect(await user.verify(["--backend", "--write", "."])).toMatchObject({
      status: 1,
      found: ["destroy null_resource.a", "log"],
    });
    expect(requests).toEqual(["GET", "GET"]);
  },
);

it("ends all that it started, and leaves nothing, after Ctrl-C", BOTH_BUILDS, async () => {
  const user = estate({ "terraform.tfstate": STATE });
  const marker = join(user.top, "pid");
  // It writes into the folder, and shrugs off the signal.
  const script = `trap '' INT TERM; touch litter; sleep 600 & echo $! >${marker}.new; mv ${marker}.new ${marker}; wait`;
  user.write({ "main.tf": `${MAIN}data "external" "slow" { program = ["sh", "-c", "${script}"] }` });
  const before = user.snapshot();
  const { child, finished } = user.start(["--write", "terraform.tfstate"]);
  const pid = await vi.waitFor(() => Number(readFileSync(marker, "utf8")), PATIENTLY);
  child.kill("SIGINT");
  const { status, signal } = await finished;
  expect(signal ?? status).toBeOneOf(["SIGINT", 130]);
  expect(user.snapshot()).toEqual(before);
  expect(user.leftOver()).toEqual([]);
  // A process that has ended has no working folder, even before it is reaped.
  await vi.waitFor(() => expect(() => readlinkSync(`/proc/${pid}/cwd`)).toThrow(), PATIENTLY);
});
