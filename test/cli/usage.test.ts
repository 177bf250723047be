import { expect, it } from "vitest";
import { runHere } from "../run/here.js";
import { workspace } from "../support/command.js";
import { legacy } from "../support/states.js";

it.each([
  ["--backend FOLDER", "Add --check, --write or --restore"],
  ["--backend --check FILE", "must be a folder"],
  ["--backend --check", "must be a folder"],
  ["--workspace blue --check FOLDER", "Add --backend"],
  ["--lock-timeout 5s --check FILE", "writes no file"],
  ["--restore", "can't be replaced"],
  ["--verify --check FILE", "Add --target 1.x"],
  ["--terraform tofu --check FILE", "Add --verify"],
  ["--config FOLDER --check FILE", "Add --verify"],
  ["--target 1.x --verify --config FILE --check FILE", "no such folder"],
  ["--check s3://bucket/key", "`tfstate-upgrade --backend --check .`"],
  ["-o https://user:hunter2@127.0.0.1/state FILE", "`tfstate-upgrade --backend --check .`"],
])("refuses %s", async (args, remedy) => {
  const { folder, path, list } = workspace({ s: legacy() });
  const { said, ...outcome } = await runHere(
    args.split(" ").map((word) => ({ FOLDER: folder, FILE: path("s") })[word] ?? word),
  );
  expect(outcome).toMatchObject({ status: 1, files: [], errors: ["invalid-option"] });
  expect([said, list()]).toEqual([expect.stringContaining(remedy), ["s"]]);
  expect(said).not.toContain("hunter2");
});

it("shows the right command for a pointer that is given without --backend", async () => {
  const { path } = workspace({
    pointer: JSON.stringify({ version: 3, backend: { type: "s3", config: {} } }),
  });
  expect(await runHere(["--write", path("pointer")])).toMatchObject({
    errors: ["backend-pointer"],
    said: expect.stringContaining("tfstate-upgrade --backend"),
  });
});
