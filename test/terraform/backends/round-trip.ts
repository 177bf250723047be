// The whole way of two workspaces in a backend, with the real programs as the other party.
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { pluginOptions, scratchFolder } from "../../../scripts/programs.js";
import { LockHeld } from "../../../src/stores/store.js";
import { lockRecord } from "../../stores/contract.js";
import { BIN, BOTH_BUILDS, writeFiles } from "../../support/command.js";
import { binary } from "../real.js";
import { OLD_PROVIDERS, SMALL_PROVIDERS, TODAY } from "../versions.js";

export const OLD_STATE = Buffer.from(
  JSON.stringify({
    version: 3,
    terraform_version: "0.11.14",
    serial: 1,
    lineage: "old",
    modules: [{ path: ["root"], outputs: {}, resources: {} }],
  }),
);
const WORKSPACES = ["default", "staging"];

/** A folder that the program has initialised with this backend. `resources` is for 0.11 and for today alike. */
export async function workingFolder(
  sandbox,
  name,
  type,
  settings,
  { resources = "", env = {}, files = {} } = {},
) {
  const folder = scratchFolder();
  const lines = Object.entries(settings).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  writeFiles(folder, {
    ...files,
    "main.tf": `terraform {\nbackend "${type}" {\n${lines.join("")}}\n}\n${resources}\n`,
  });
  const start = (workspace, ...args) =>
    sandbox.start(
      [binary(name), ...args],
      folder,
      workspace === "default" ? env : { ...env, TF_WORKSPACE: workspace },
    );
  const attempt = (workspace, ...args) => {
    const { stdin, finished } = start(workspace, ...args);
    stdin.end();
    return finished;
  };
  const run = async (workspace, ...args) => {
    const { status, output } = await attempt(workspace, ...args);
    expect(status, `${name} ${args.join(" ")}\n${output}`).toBe(0);
    return output;
  };
  await run(
    "default",
    "init",
    ...pluginOptions({ null: (name === "0.11" ? OLD_PROVIDERS : SMALL_PROVIDERS).null }),
  );
  return {
    run,
    attempt,
    command: (...args) => sandbox.start([BIN, "--backend", ...args, "."], folder, env).finished,
    /** Runs `action` while the program holds the lock and waits for an answer. */
    async holdingLock(workspace, action) {
      const running = start(workspace, "destroy");
      onTestFinished(() => void running.stdin.destroy());
      await vi.waitFor(() => expect(running.output).toContain("Enter a value"), {
        timeout: 120_000,
        interval: 100,
      });
      await action();
      running.stdin.end("no\n");
      // It would complain here if its lock had been touched.
      expect((await running.finished).output).not.toMatch(/Error releasing|Error unlocking/);
    },
  };
}

/** Runs the command on a pointer with these settings, as `init` would have left it. */
export function commandWith(sandbox, type, config, env = {}, files = {}) {
  const folder = scratchFolder();
  const pointer = JSON.stringify({ version: 3, backend: { type, config, hash: 1 } });
  writeFiles(folder, { ".terraform/terraform.tfstate": pointer, ...files });
  const command = [BIN, "--target", "1.x", "--backend", "--write", "."];
  return sandbox.start(command, folder, { HOME: folder, ...env }).finished;
}

/**
 * `old` and `today` are the backend's settings. `openStore(workspace)` opens our store on the same place, and
 * `stored(workspace)` gives the bytes there without it.
 */
export function describeRoundTrip(type, { sandbox, old, today = old, openStore, stored }) {
  const resources = 'resource "null_resource" "a" {\ntriggers = {\nin = "${terraform.workspace}"\n}\n}';
  const everyState = () => Promise.all(WORKSPACES.map(async (workspace) => String(await stored(workspace))));
  const succeeds = ({ status, output }) => expect(status, output).toBe(0);

  /** `command` is a run of ours that would write the second workspace. */
  async function expectMutualExclusion(terraform, command) {
    const before = await everyState();
    await terraform.holdingLock("staging", async () => {
      const held = await (await openStore("staging")).lock(lockRecord()).catch((error) => error);
      expect(held).toBeInstanceOf(LockHeld);
      const { status, output } = await command("--workspace", "staging");
      expect(status, output).toBe(1);
      expect(output).toContain(held.holder.Who);
      expect(output).toContain(held.holder.ID);
    });

    const lock = await (await openStore("staging")).lock(lockRecord("us@here"));
    const { status, output } = await terraform.attempt("staging", "plan");
    await lock.release();
    expect(status).toBe(1);
    expect(output).toContain("us@here");
    expect(output).toContain(lock.id);
    expect(await everyState()).toEqual(before);
  }

  // Each step builds on the one before.
  describe(`two workspaces in ${type}`, BOTH_BUILDS, () => {
    let first, last, originals;

    it("are written by 0.11, which shares its lock with us", async () => {
      first = await workingFolder(sandbox, "0.11", type, old, { resources });
      await first.run("default", "apply", "-auto-approve");
      await first.run("staging", "apply", "-auto-approve");
      originals = await everyState();
      expect(originals.map((state) => JSON.parse(state).version)).toEqual([3, 3]);
      await expectMutualExclusion(first, (...flags) => first.command("--target", "1.x", "--write", ...flags));
    });

    it("are upgraded by one command", async () => {
      expect((await first.command("--target", "1.x", "--check")).status).toBe(2);
      expect(await everyState()).toEqual(originals);
      succeeds(await first.command("--target", "1.x", "--write"));
      expect((await everyState()).map((state) => JSON.parse(state).version)).toEqual([4, 4]);
    });

    it.each(TODAY)("plan no change under %s, which shares its lock with us", async (name) => {
      last = await workingFolder(sandbox, name, type, today, { resources });
      for (const workspace of WORKSPACES) await last.run(workspace, "plan", "-detailed-exitcode");
      succeeds(await last.command("--target", "1.x", "--check"));
      await expectMutualExclusion(last, (...flags) => first.command("--restore", ...flags));
    });

    it("are restored to the same bytes, and plan no change under 0.11", async () => {
      succeeds(await first.command("--restore"));
      expect(await everyState()).toEqual(originals);
      for (const workspace of WORKSPACES) await first.run(workspace, "plan", "-detailed-exitcode");
    });

    it("are freed of a lock of ours by force-unlock", async () => {
      const { id, release } = await (await openStore("default")).lock(lockRecord());
      await last.run("default", "force-unlock", "-force", id);
      const relock = async () => (await (await openStore("default")).lock(lockRecord())).release();
      // Consul bars everyone from a broken lock for five seconds.
      await vi.waitFor(relock, { timeout: 30_000, interval: 500 });
      await release();
    });
  });
}
