// What only the executable promises. All the other tests of the command run against it too.
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { BIN, workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";

const EXAMPLE = fixture("example");
const pointer = (type, config) => JSON.stringify({ version: 3, backend: { type, config, hash: 1 } });

it("locks and writes a state, and loads each backend, with no Node and no node_modules within reach", () => {
  const backends = ["s3", "http", "consul", "gcs", "azurerm"];
  const { folder, path, read } = workspace({
    "old.tfstate": EXAMPLE.input,
    // A backend refuses these settings once its code has loaded, and before any request.
    ...Object.fromEntries(
      backends.map((type) => [`${type}/.terraform/terraform.tfstate`, pointer(type, { no_such: 1 })]),
    ),
  });
  copyFileSync(BIN, path("alone"));
  const run = (...args) =>
    spawnSync(path("alone"), args, { cwd: folder, env: { PATH: "", HOME: folder }, encoding: "utf8" });

  expect(run("--target", "1.x", "--write", "old.tfstate")).toMatchObject({ status: 0, stderr: "" });
  expect(read("old.tfstate")).toBe(EXAMPLE.read("expected-1.x.tfstate"));
  const { files } = JSON.parse(run("--backend", "--check", "--report", "json", ...backends).stdout);
  expect(files.map(({ diagnostics }) => diagnostics[0].code)).toEqual(
    backends.map(() => "unsupported-backend-setting"),
  );
});

it("loads no settings and no code from the working folder", () => {
  // With this variable, the command would look for the folder's pointer in another place.
  const variables = "TF_DATA_DIR=planted\n";
  const { folder, list } = workspace({
    ...Object.fromEntries([".env", ".env.local", ".env.production"].map((name) => [name, variables])),
    "planted/terraform.tfstate": pointer("no-such-backend", {}),
    "bunfig.toml": 'preload = ["./planted.cjs"]\n',
    "planted.cjs": 'require("node:fs").writeFileSync("ran", "");\n',
    "package.json": "{ no JSON",
    "tsconfig.json": "{ no JSON",
  });
  const run = (env) =>
    spawnSync(BIN, ["--backend", "--check", "."], { cwd: folder, env, encoding: "utf8" }).output.join("");

  expect(run({ TF_DATA_DIR: "planted" })).toContain("no-such-backend");
  expect(run({})).not.toMatch(/no-such-backend|package\.json|tsconfig/);
  expect(list()).not.toContain("ran");
});

it("comes with the licences of its runtime and its libraries", () => {
  const notices = readFileSync(`${BIN}-LICENSES.txt`, "utf8");
  for (const name of ["Bun", "@aws-sdk/client-s3", "@azure/identity", "leven", "koffi", "zod"]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
});
