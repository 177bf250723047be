import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "./fixtures.js";

export const BIN = join(ROOT, "bin", "tfstate-upgrade.cjs");

/** Makes the built command available to a shell script under its installed name. */
export const SHELL_PRELUDE = `PATH="${join(ROOT, "test", "support", "bin")}:$PATH"\n`;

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
    run: (args, input = "") => spawnSync(process.execPath, [BIN, ...args], { ...options, input }),
    shell: (script) => spawnSync("sh", ["-c", SHELL_PRELUDE + script], options),
    start(args) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, stdio: "ignore" });
      return { child, status: new Promise((resolve) => child.on("close", resolve)) };
    },
  };
}

export async function until(holds) {
  for (const deadline = Date.now() + 30_000; !holds(); await new Promise(setImmediate)) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${holds}`);
  }
}
