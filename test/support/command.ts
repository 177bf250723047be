import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { ROOT } from "./fixtures.js";

const BIN_FOLDER = join(ROOT, process.env.TEST_EXECUTABLE ? "dist" : "test/support/bin");

/** The built command: the package's, which runs on Node, or else the executable. */
export const BIN = join(BIN_FOLDER, "tfstate-upgrade");

/** Makes the built command available to a shell script under its installed name. */
export const SHELL_PRELUDE = `PATH="${BIN_FOLDER}:$PATH"\n`;

/** The options of a slow test that is worth running against both builds. */
export const BOTH_BUILDS = { tags: ["executable"] };

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder with these files, in which the built command can be run. It is removed after the test. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tfstate-upgrade-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 30 };
  return {
    folder,
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    list: () => readdirSync(folder, { recursive: true }).sort(),
    run: (args, input = "") => spawnSync(BIN, args, { ...options, input }),
    shell: (script) => spawnSync("sh", ["-c", SHELL_PRELUDE + script], options),
    start: (args, env = {}) => watch(spawn(BIN, args, { cwd: folder, env: { ...process.env, ...env } })),
  };
}

/** Follows a process: `output` grows as it prints, `status` gives its exit code, and `ended` all that it left. */
export function watch(child) {
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
  return { child, output, ended, status: ended.then(({ status }) => status) };
}

export async function until(holds) {
  for (const deadline = Date.now() + 60_000; !holds(); await sleep(1)) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${holds}`);
  }
}
