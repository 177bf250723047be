import { existsSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fixture } from "../../support/fixtures.js";
import { entry, legacy } from "../../support/states.js";
import { TODAY } from "../versions.js";
import { estate } from "./estate.js";

const SECRET = "hunter2-planted";
const triggered = (triggers, fields, objectFields) =>
  entry(
    {
      "triggers.%": String(Object.keys(triggers).length),
      ...Object.fromEntries(Object.entries(triggers).map(([key, value]) => [`triggers.${key}`, value])),
    },
    fields,
    objectFields,
  );
const ONE = {
  "terraform.tfstate": legacy({ "null_resource.a": entry() }),
  "main.tf": 'resource "null_resource" "a" {}\n',
};
const WRITE = ["--write", "terraform.tfstate"];

describe.each([...TODAY, "1.5"])("under %s", (name) => {
  it("passes tainted, deposed, moved and imported objects and new outputs, even when strict", async () => {
    const user = estate(
      {
        "terraform.tfstate": legacy({
          "null_resource.tainted": entry({}, {}, { tainted: true }),
          "null_resource.old": entry({}, { deposed: [entry({ id: "2" }).primary] }),
        }),
        "main.tf": `
          resource "null_resource" "tainted" {}
          resource "null_resource" "new" {}
          moved {
            from = null_resource.old
            to   = null_resource.new
          }
          resource "random_id" "imported" { byte_length = 4 }
          import {
            to = random_id.imported
            id = "p-9hUg"
          }
          output "added" { value = "x" }`,
      },
      { name },
    );
    const { status, found } = await user.verify(["--strict", ...WRITE]);
    expect(found).toEqual([
      "expected null_resource.new",
      "expected null_resource.tainted",
      "output output.added",
      "passed",
    ]);
    expect(status).toBe(0);
    expect(JSON.parse(user.read("terraform.tfstate")).version).toBe(4);
    expect(user.leftOver()).toEqual([]);
  });

  it("names each harm and its cause, prints no value, and writes nothing, whatever TF_CLI_ARGS leave out", async () => {
    const user = estate(
      {
        "terraform.tfstate": legacy({
          "null_resource.kept": entry(),
          "null_resource.before": entry(),
          "null_resource.changed": triggered({ [SECRET]: SECRET }),
          "random_pet.removed": entry({ id: "a-b", length: "2", separator: "-" }),
          "random_pet.default": entry({ id: "a-b-c", length: "3", separator: "-" }),
        }),
        "main.tf": `
          variable "secret" {}
          resource "null_resource" "kept" {}
          resource "null_resource" "after" {}
          resource "null_resource" "changed" { triggers = { (var.secret) = "\${var.secret}-2" } }
          resource "random_pet" "default" {}
          resource "random_id" "added" {
            for_each    = toset([var.secret])
            byte_length = 1
          }
          output "secret" { value = var.secret }`,
      },
      { name },
    );
    const before = user.snapshot();
    const { status, found, message, stdout, stderr } = await user.verify(WRITE, {
      TF_CLI_ARGS_plan: `-target null_resource.kept -refresh-only -state=elsewhere -out=plan -var 'secret=${SECRET}'`,
      TF_LOG: "debug",
      TF_LOG_PATH: user.path("terraform.log"),
    });
    expect(found.toSorted()).toEqual([
      "create null_resource.after",
      "create random_id.added[*]",
      "destroy null_resource.before",
      "destroy random_pet.removed",
      "log",
      "option-ignored -out",
      "option-ignored -refresh-only",
      "option-ignored -state",
      "option-ignored -target",
      "output output.secret",
      "replace null_resource.changed",
      "replace random_pet.default",
    ]);
    expect(message("destroy")).toContain("--rename null_resource.before=null_resource.after");
    expect(message("destroy")).toContain("no block for it");
    expect(message("replace")).toContain("because of triggers.");
    expect(message("replace")).toContain("doesn't set length");
    expect(status).toBe(1);
    expect(stdout + stderr).not.toContain("hunter2");
    expect(user.snapshot()).toEqual(before);

    const [log, ...others] = user.leftOver();
    expect(others).toEqual([]);
    expect(message("log")).toContain(log);
    expect(statSync(log).mode & 0o777).toBe(0o600);
    expect(readFileSync(log, "utf8")).toContain(`"${SECRET}-2"`);
  });
});

describe.each(TODAY)("under %s", (name) => {
  it("fails an object that is forgotten, unless that is allowed", async () => {
    const lifecycle = name === "tofu" ? "" : "lifecycle { destroy = false }";
    const user = estate(
      { ...ONE, "main.tf": `removed {\n from = null_resource.a\n ${lifecycle}\n}` },
      { name },
    );
    const allowed = await user.verify(["--allow=verify-forget:null_resource.a", "--strict", ...WRITE]);
    expect(allowed).toMatchObject({ status: 0, found: ["forget null_resource.a", "passed"] });
    expect(user.leftOver()).toEqual([]);
    // The state is current by now, and is verified all the same.
    expect(await user.verify(WRITE)).toMatchObject({ status: 1, found: ["forget null_resource.a", "log"] });
  });

  it("keeps a provider's error in the log", async () => {
    const user = estate(
      {
        ...ONE,
        "more.tf": `variable "secret" {}\ndata "external" "x" { program = ["sh", "-c", "echo \${var.secret} >&2; exit 1"] }`,
      },
      { name },
    );
    const { status, found, stdout, stderr } = await user.verify(WRITE, { TF_VAR_secret: SECRET });
    expect({ status, found }).toEqual({ status: 1, found: ["failed data.external.x", "log"] });
    expect(stdout + stderr).not.toContain("hunter2");
    expect(readFileSync(user.leftOver()[0], "utf8")).toContain(SECRET);
  });

  it("asks for schemas when the provider refuses flat attributes", async () => {
    const { message } = await estate(ONE, { name }).verify(["--provider-version=null=2.1.2", ...WRITE]);
    expect(message("failed")).toContain("give --schemas");
  });

  it("tells a crash from an error", async () => {
    // The shell's parent is the provider.
    const user = estate(
      { ...ONE, "more.tf": 'data "external" "x" { program = ["sh", "-c", "kill -ABRT $PPID"] }' },
      { name },
    );
    const { found } = await user.verify(WRITE);
    expect(found).toEqual([expect.stringMatching(/^provider-crashed/), "log"]);
  });

  it.each([
    [
      "prevent_destroy",
      {
        "main.tf":
          'resource "null_resource" "a" {\n triggers = { a = 1 }\n lifecycle { prevent_destroy = true }\n}',
      },
      undefined,
      "prevent_destroy",
    ],
    ["a variable with no value", { "more.tf": 'variable "x" {}' }, "more.tf:1", "TF_VAR_NAME"],
    [
      "0.11's syntax",
      { "more.tf": `\nvariable "x" { type = "string" ${SECRET} }` },
      "more.tf:2",
      "not valid for this program",
    ],
    [
      "a state's provider that can't be had",
      { "terraform.tfstate": legacy({ "acme_thing.a": entry() }) },
      "",
      "It is acme/acme, which the state names",
    ],
    [
      "a type that the provider lacks",
      { "terraform.tfstate": legacy({ "null_thing.a": entry() }) },
      undefined,
      /no (such resource )?type/,
    ],
  ])("explains %s", async (_, files, address, cause) => {
    const user = estate({ ...ONE, ...files }, { name });
    const { status, found, message, stdout } = await user.verify([
      "--provider-source=acme=acme/acme",
      ...WRITE,
    ]);
    expect(message("failed")).toMatch(cause);
    if (address !== undefined) expect(found).toContain(`failed ${address}`.trim());
    expect(status).toBe(1);
    expect(stdout).not.toContain("hunter2");
  });
});

it("names a skipped rule and a nested attribute, and passes with the rule", async () => {
  const { read } = fixture("tls-certificates");
  const user = estate({ "terraform.tfstate": read("input.tfstate"), "main.tf": read("main.tf") });
  const skipped = await user.verify(["--skip-rule=tls-certificates", ...WRITE]);
  expect(skipped.message("replace")).toMatch(/because of .*subject\.\w+.*--skip-rule tls-certificates/);
  const { status, found, message } = await user.verify(WRITE);
  expect(found.filter((one) => !one.startsWith("update "))).toEqual(["passed"]);
  expect(message("update")).toContain("private_key_pem");
  expect(status).toBe(0);
});

it("writes an output file only after its own advice is taken", async () => {
  const user = estate({ ...ONE, "main.tf": 'resource "null_resource" "b" {}' });
  const args = ["--output=new.tfstate", "terraform.tfstate"];
  const { message } = await user.verify(args);
  expect(existsSync(user.path("new.tfstate"))).toBe(false);
  const advice = /--rename \S+(?=\.$)/.exec(message("destroy"))[0].split(" ");
  expect(await user.verify([...advice, ...args])).toMatchObject({ status: 0, found: ["passed"] });
  expect(JSON.parse(user.read("new.tfstate")).resources).toMatchObject([{ name: "b" }]);
});

it("doesn't blame the state for an object that is gone, and doesn't let it slip out", async () => {
  const file = (filename) => entry({ filename, content: "x" });
  const user = estate({
    "terraform.tfstate": legacy({ "local_file.kept": file("a"), "local_file.removed": file("b") }),
    "main.tf": 'resource "local_file" "kept" {\n filename = "a"\n content = "x"\n}',
  });
  const { found, message } = await user.verify(WRITE);
  expect(found).toEqual(["create local_file.kept", "forget local_file.removed", "log"]);
  for (const code of ["create", "forget"]) expect(message(code)).toContain("didn't find the object");
});

it.each(["0.11", "0.13"])("refuses Terraform %s", async (name) => {
  const user = estate(ONE, { name });
  const { found, message } = await user.verify(WRITE);
  expect(found).toEqual(["old-program"]);
  expect(message("old-program")).toContain(`Terraform ${name}.`);
  expect(user.read("terraform.tfstate")).toBe(ONE["terraform.tfstate"]);
});

it("lets a state through a pipe only if it passes", async () => {
  const user = estate({ "good/main.tf": ONE["main.tf"], "bad/main.tf": "" });
  const pipe = (folder) => user.start([`--config=${folder}`, "-"], {}, ONE["terraform.tfstate"]).finished;
  expect(await pipe("bad")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("verify-destroy"),
  });
  expect(JSON.parse((await pipe("good")).stdout).version).toBe(4);
});

it("takes OpenTofu's own files, and its encryption with a key from a variable", async () => {
  const encryption = (fallback) => `
    variable "key" {}
    terraform {
      encryption {
        key_provider "pbkdf2" "key" {
          passphrase = var.key
          iterations = 200000
        }
        method "aes_gcm" "sealed" { keys = key_provider.pbkdf2.key }
        method "unencrypted" "plain" {}
        state {
          method = method.aes_gcm.sealed
          ${fallback}
        }
        plan { method = method.aes_gcm.sealed }
      }
    }`;
  const user = estate(
    { ...ONE, "main.tf": "", "main.tofu": ONE["main.tf"], "keys.tofu": encryption("") },
    { name: "tofu" },
  );
  const env = { TF_CLI_ARGS: "-var key=sixteen-letters-or-more" };
  expect((await user.verify(WRITE, env)).message("failed")).toContain("add a fallback");
  user.write({ "keys.tofu": encryption("fallback { method = method.unencrypted.plain }") });
  expect(await user.verify(WRITE, env)).toMatchObject({ status: 0, found: ["passed"] });
});
