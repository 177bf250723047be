import {
  closeSync,
  cpSync,
  linkSync,
  openSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createFileStore } from "../../src/stores/file/store.js";
import { lockRecord } from "../stores/contract.js";
import { workspace } from "../support/command.js";
import { ROOT } from "../support/fixtures.js";
import { convert, entry, format4, legacy } from "../support/states.js";
import { runHere } from "./here.js";

const OLD = legacy({ "aws_eip.a": entry() });
const NEW = convert(OLD).text;

/** Holds the real lock, as a running Terraform does. */
async function hold(path) {
  const store = createFileStore(path, { force: false, isPrivate: false, warn: undefined });
  const lock = await store.lock({ ...lockRecord("ci@runner"), Operation: "OperationTypeApply" });
  onTestFinished(lock.release);
  return lock;
}

/** Keeps a file open with no lock, as a Terraform does between its tries. */
function keepOpen(path) {
  const descriptor = openSync(path, "r+");
  onTestFinished(() => closeSync(descriptor));
  return descriptor;
}

describe("a lock that is held", () => {
  it.each([[["-w"]], [["-w", "--force"]], [["-w", "--lock-timeout", "50ms"]]])("refuses %j", async (args) => {
    const { path, read, list } = workspace({ s: OLD });
    await hold(path("s"));
    expect(await runHere([...args, path("s")])).toMatchObject({
      status: 1,
      errors: ["state-locked"],
      said: expect.stringContaining("ci@runner (OperationTypeApply"),
    });
    expect([read("s"), list()]).toEqual([OLD, [".s.lock.info", "s"]]);
  });

  it("is waited for under --lock-timeout, and the state is read only then", async () => {
    const { path, read } = workspace({ s: OLD });
    const lock = await hold(path("s"));
    const running = runHere(["-w", "--lock-timeout", "1m30s", path("s")]);
    await new Promise((resolve) => setTimeout(resolve, 150));
    const applied = legacy({ "aws_eip.a": entry(), "aws_eip.b": entry() });
    writeFileSync(path("s"), applied);
    await lock.release();
    expect([(await running).status, read("s")]).toEqual([0, convert(applied).text]);
  });

  it("is no longer waited for after a signal", async () => {
    const { path } = workspace({ s: OLD });
    await hold(path("s"));
    const controller = new AbortController();
    setTimeout(() => controller.abort("SIGINT"), 50);
    expect(await runHere(["-w", "--lock-timeout", "1h", path("s")], controller.signal)).toMatchObject({
      statuses: [],
      errors: ["interrupted"],
    });
  });

  it("doesn't fail a current state, under --write as under --check", async () => {
    const { path } = workspace({ s: format4([]) });
    await hold(path("s"));
    for (const mode of ["--check", "--write"]) {
      expect(await runHere([mode, path("s")])).toMatchObject({ status: 0, statuses: ["current"] });
    }
  });
});

it("finds the record of a state whose name starts with a dot where Terraform puts it", async () => {
  const { path } = workspace({ ".prod.tfstate": OLD, ".prod.tfstate.lock.info": '{"Who": "ci@runner"}' });
  expect(await runHere(["-w", path(".prod.tfstate")])).toMatchObject({
    errors: ["state-locked"],
    said: expect.stringMatching(/ci@runner.*add --force/),
  });
});

it("leaves a program that has the old file open nothing that it could take for a state", async () => {
  const { path } = workspace({ s: OLD });
  const waiting = keepOpen(path("s"));
  expect((await runHere(["-w", path("s")])).status).toBe(0);
  expect(readFileSync(waiting, "utf8")).toMatch(/^Replaced by tfstate-upgrade/);
});

// Only Linux can tell whether a file is open elsewhere.
describe.runIf(process.platform === "linux")("a state with another hard link", () => {
  it("is replaced, and the other link keeps the old bytes", async () => {
    const { path, read, list } = workspace({ s: OLD });
    linkSync(path("s"), path("other"));
    expect((await runHere(["-w", path("s")])).status).toBe(0);
    expect([read("s"), read("other"), list().length]).toEqual([NEW, OLD, 4]);
  });

  it("is refused while a program has it open, even with --force", async () => {
    const { path, read, list } = workspace({ s: OLD });
    linkSync(path("s"), path("other"));
    keepOpen(path("s"));
    expect((await runHere(["-w", "--force", path("s")])).errors).toEqual(["state-hard-linked"]);
    expect([read("s"), read("other"), list()]).toEqual([OLD, OLD, ["other", "s"]]);
  });
});

it("follows a link as the system does, where its target climbs out of another link", async () => {
  const { path, shell, read } = workspace({ "far/s": OLD, "far/inner/x": "", s: OLD });
  shell("ln -s far/inner inner; ln -s inner/../s link");
  expect((await runHere(["-w", path("link")])).errors).toEqual([]);
  expect([read("far/s"), read("s")]).toEqual([NEW, OLD]);
});

it("refuses a loop of links, and a pipe, instead of hanging", async () => {
  const { path, shell } = workspace();
  shell("ln -s a b; ln -s b a; mkfifo pipe");
  expect((await runHere(["-w", path("a"), path("pipe")])).errors).toEqual(["write-failed", "write-failed"]);
  symlinkSync("pipe", path("link.tfstate"));
  expect(await runHere(["--check", path(".")])).toMatchObject({ status: 0, files: [] });
});

it("needs --force to replace a file without the native library, and nothing to convert", () => {
  const { path, shell, read } = workspace({ s: OLD });
  for (const part of ["bin", "dist/cli"]) cpSync(join(ROOT, part), path(`bare/${part}`), { recursive: true });
  const bare = (args) => shell(`chmod 644 s; NODE_PATH= node bare/bin/tfstate-upgrade.cjs ${args}`);
  expect(bare("s")).toMatchObject({ status: 0, stdout: NEW });
  expect(bare("-w s")).toMatchObject({ status: 1, stdout: expect.stringContaining("lock-unavailable") });
  expect(read("s")).toBe(OLD);
  expect(bare("-w --force s")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("access-narrowed"),
  });
  expect([read("s"), statSync(path("s")).mode & 0o777]).toEqual([NEW, 0o600]);
});
