import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { localStates } from "../../../src/stores/backends/local.js";
import { findPointers, lastingFolder, type Pointer } from "../../../src/stores/backends/pointers.js";
import { openBackend } from "../../../src/stores/backends/registry.js";
import { workspace } from "../../support/command.js";
import { refusalOf } from "./refusal.js";

const POINTER = ".terraform/terraform.tfstate";
const pointer = (type, config = {}, block = "backend") =>
  JSON.stringify({ version: 3, [block]: { type, config } });

function find(files, env = {}, paths = ["."]) {
  const { folder, path } = workspace(files);
  return findPointers(paths.map(path), env).map(
    (found) => `${relative(folder, found.folder)}: ${"failure" in found ? found.failure.code : found.type}`,
  );
}

describe("finding pointers", () => {
  it("looks in and below the folders, once each and in order, but not in downloaded modules", () => {
    const files = {
      [`b/${POINTER}`]: pointer("s3"),
      [`a/deep/${POINTER}`]: pointer("http", {}, "remote"),
      [`c/.terragrunt-cache/x/y/${POINTER}`]: pointer("gcs"),
      [`b/.terraform/modules/m/${POINTER}`]: pointer("s3"),
      [`node_modules/m/${POINTER}`]: pointer("s3"),
    };
    expect(find(files, {}, ["b", "."])).toEqual(["a/deep: http", "b: s3", "c/.terragrunt-cache/x/y: gcs"]);
  });

  it("follows TF_DATA_DIR instead of .terraform", () => {
    const files = {
      [`a/${POINTER}`]: pointer("s3"),
      "a/data/terraform.tfstate": pointer("http"),
      "a/data/modules/m/data/terraform.tfstate": pointer("gcs"),
    };
    for (const TF_DATA_DIR of ["data", "./data/"]) expect(find(files, { TF_DATA_DIR })).toEqual(["a: http"]);
    const elsewhere = workspace({ "terraform.tfstate": pointer("consul") });
    expect(find(files, { TF_DATA_DIR: elsewhere.folder }, ["a"])).toEqual(["a: consul"]);
  });

  it.each(["", '{"version": 3, "serial": 1}', pointer("")])("finds no backend in %j", (text) => {
    expect(find({ [POINTER]: text })).toEqual([]);
  });

  it.each(['{"backend": hunter2', "[]", pointer(1), pointer("s3", "text")])(
    "reports %j, and goes on",
    (text) => {
      expect(find({ [`a/${POINTER}`]: text, [`b/${POINTER}`]: pointer("s3") })).toEqual([
        "a: pointer-damaged",
        "b: s3",
      ]);
    },
  );

  it("doesn't wait for a pipe in a pointer's place", () => {
    const { folder, shell } = workspace();
    shell(`mkdir .terraform; mkfifo ${POINTER}`);
    expect(findPointers([folder], {})).toMatchObject([{ failure: { code: "read-failed" } }]);
  });

  it("knows the unit that a folder in Terragrunt's cache belongs to", () => {
    expect(lastingFolder("live/app/.terragrunt-cache/x/y/module")).toBe("live/app");
    expect(lastingFolder("live/app")).toBe("live/app");
  });
});

it("finds the files of a local backend wherever it keeps them", () => {
  const { folder } = workspace({
    [`app/${POINTER}`]: pointer("local", { path: "../main.json", workspace_dir: "spaces" }),
    "main.json": "",
    "app/spaces/blue/terraform.tfstate": "",
    "app/spaces/empty/other": "",
  });
  expect(localStates(findPointers([folder], {})[0] as Pointer)).toEqual([
    { workspace: "default", path: join(folder, "main.json") },
    { workspace: "blue", path: join(folder, "app/spaces/blue/terraform.tfstate") },
  ]);
});

it("doesn't take a local backend's file that can't be reached for one that isn't there", async () => {
  const { folder, shell } = workspace({ [POINTER]: pointer("local", { path: "loop/main.json" }) });
  shell("ln -s loop loop");
  expect(await refusalOf(() => localStates(findPointers([folder], {})[0] as Pointer))).toContain("ELOOP");
});

it.each(["cloud", "remote", "pg", "etcdv3", "constructor"])(
  "points to the manual way for %s",
  async (type) => {
    const message = await refusalOf(() => openBackend({ type, settings: {}, file: "", folder: "" }, {}));
    expect(message).toBe(`The ${type} backend is not supported. Take the manual way in docs/backends.md.`);
  },
);
