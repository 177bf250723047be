import { spawn } from "node:child_process";
import { existsSync, linkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ENVIRONMENT } from "../../scripts/programs.js";
import { createFileStore } from "../../src/stores/file/store.js";
import { digest } from "../run/here.js";
import { lockRecord } from "../stores/contract.js";
import { BIN, BOTH_BUILDS, until, watch } from "../support/command.js";
import { binary, folderWith } from "./real.js";
import { OLD_PROVIDERS, SMALL_PROVIDERS } from "./versions.js";

const STATE = "terraform.tfstate";
const RECORD = `.${STATE}.lock.info`;

describe.each([
  ["0.11", OLD_PROVIDERS],
  ["1.15", SMALL_PROVIDERS],
])("Terraform %s", (name, providers) => {
  /** A state that needs an upgrade, and that this Terraform can apply to, with one more object to create. */
  function setUp() {
    const space = folderWith({ "main.tf": 'resource "null_resource" "first" {}\n' });
    space.init(name, { null: providers.null });
    space.run(name, "apply", "-auto-approve");
    // A state with no lineage is outdated at 1.x, whoever wrote it.
    space.write(STATE, space.read(STATE).replace(/"lineage": ".*"/, '"lineage": ""'));
    space.write("second.tf", 'resource "null_resource" "second" {}\n');
    // Without this, Terraform 0.11 does its work in a child of its own, which no signal of ours would reach.
    const options = { cwd: space.folder, env: { ...ENVIRONMENT, TF_FORK: "0" } };
    const terraform = (...args) => watch(spawn(binary(name), args, options));
    const ours = (...args) => watch(spawn(BIN, ["--report", "json", ...args, STATE], options));
    const upgrade = async (...args) =>
      digest((await ours("--target", "1.x", "--write", ...args).ended).stdout);
    const path = (file) => join(space.folder, file);

    async function applyAtItsPrompt() {
      const apply = terraform("apply");
      await until(() => apply.output.stdout.includes("Enter a value"));
      return apply;
    }

    /** An apply that has the file open, and is between two tries for a lock that nobody holds any more. */
    async function waitingApply() {
      const first = await applyAtItsPrompt();
      const second = terraform("apply", "-auto-approve", "-lock-timeout=120s");
      await until(() => second.output.stdout.includes("Acquiring state lock"));
      second.child.kill("SIGSTOP");
      first.child.stdin.end("no\n");
      await first.ended;
      return { goOn: () => (second.child.kill("SIGCONT"), second.ended) };
    }
    return { ...space, path, terraform, upgrade, applyAtItsPrompt, waitingApply };
  }

  it("keeps us out while it holds the lock, even under --force, until it is done", BOTH_BUILDS, async () => {
    const { applyAtItsPrompt, upgrade, read } = setUp();
    const apply = await applyAtItsPrompt();
    const { Who } = JSON.parse(read(RECORD));
    expect(await upgrade("--force")).toMatchObject({
      errors: ["state-locked"],
      said: expect.stringContaining(`locked by ${Who} (OperationTypeApply`),
    });
    const waiting = upgrade("--lock-timeout", "2m");
    apply.child.stdin.end("yes\n");
    expect([await apply.status, (await waiting).errors]).toEqual([0, []]);
    expect(JSON.parse(read(STATE)).resources).toHaveLength(2);
  });

  it(
    "is refused while we hold the lock, before and after our write, and says that it is ours",
    BOTH_BUILDS,
    async () => {
      const { terraform, path } = setUp();
      const store = createFileStore(path(STATE), { force: false, isPrivate: false, warn: undefined });
      const lock = await store.lock(lockRecord("us@here"));
      const expectRefusal = async () => {
        const { status, stdout, stderr } = await terraform("plan").ended;
        expect([status, stdout + stderr]).toEqual([
          1,
          expect.stringMatching(/Operation: +tfstate-upgrade\s+Who: +us@here/),
        ]);
      };
      const bytes = await store.read();
      await expectRefusal();
      await store.write(bytes);
      await expectRefusal();
      await lock.release();
      expect([existsSync(path(RECORD)), await terraform("plan").status]).toEqual([false, 0]);
    },
  );

  it("stops with an error, and creates nothing, if it was waiting for the lock when we wrote", async () => {
    const { waitingApply, upgrade, read } = setUp();
    const { goOn } = await waitingApply();
    expect((await upgrade()).statuses).toEqual(["upgraded"]);
    const upgraded = read(STATE);
    const { status, stdout } = await goOn();
    expect([status, stdout.includes("Creat"), read(STATE)]).toEqual([1, false, upgraded]);
  });

  it("keeps its apply if it was waiting for a state with another hard link, which we then refuse", async () => {
    const { waitingApply, upgrade, read, path } = setUp();
    linkSync(path(STATE), path("link"));
    const { goOn } = await waitingApply();
    expect((await upgrade()).errors).toEqual(["state-hard-linked"]);
    expect([(await goOn()).status, read(STATE)]).toEqual([0, expect.stringContaining("second")]);
  });
});

it("restores a state after a plan, and refuses to after an apply", async () => {
  const space = folderWith({ "main.tf": 'resource "null_resource" "first" {}\n' });
  const ours = async (...args) =>
    digest((await watch(spawn(BIN, ["--report", "json", ...args, "."], { cwd: space.folder })).ended).stdout);
  space.init("0.11", { null: OLD_PROVIDERS.null });
  space.run("0.11", "apply", "-auto-approve");
  const original = space.read(STATE);
  await ours("--target", "1.x", "--write");
  space.init("1.15", { null: SMALL_PROVIDERS.null });
  space.plan("1.15");
  expect([(await ours("--restore")).statuses, space.read(STATE)]).toEqual([["restored"], original]);

  await ours("--target", "1.x", "--write");
  space.write("second.tf", 'resource "null_resource" "second" {}\n');
  space.run("1.15", "apply", "-auto-approve");
  expect((await ours("--restore")).errors).toEqual(["written-since"]);
});
