// Terraform and the built command, run without blocking the servers that live in the test's own process.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { ENVIRONMENT, pluginOptions } from "../../../scripts/programs.js";
import { BIN } from "../../support/command.js";
import { binary } from "../real.js";
import { OLD_PROVIDERS, SMALL_PROVIDERS } from "../versions.js";

export function start([file, ...args]: string[], cwd: string, env = {}) {
  const child = spawn(file, args, { cwd, env: { ...ENVIRONMENT, ...env } });
  onTestFinished(() => void child.kill());
  let output = "";
  const errors = text(child.stderr);
  child.stdout.on("data", (chunk) => (output += chunk));
  const finished = new Promise<number>((resolve) => child.on("close", resolve)).then(async (status) => ({
    status,
    output: output + (await errors),
    stdout: output,
  }));
  return { child, finished, output: () => output };
}

export const startCommand = (cwd: string, ...args: string[]) => start([BIN, ...args], cwd);
export const command = (cwd: string, ...args: string[]) => startCommand(cwd, ...args).finished;

export function terraform(name: string, cwd: string) {
  const providers = { null: (name === "0.11" ? OLD_PROVIDERS : SMALL_PROVIDERS).null };
  const begin = (args: string, TF_WORKSPACE?: string) =>
    start([binary(name), ...args.split(" ")], cwd, {
      TF_WORKSPACE,
      TF_CLI_ARGS_init: pluginOptions(providers).join(" "),
    });
  return {
    attempt: (args: string, workspace?: string) => begin(args, workspace).finished,
    async run(args: string, workspace?: string) {
      const { status, output } = await begin(args, workspace).finished;
      expect(status, `${name} ${args}\n${output}`).toBe(0);
      return output;
    },
    /** Terraform holds the lock for as long as it waits for approval. */
    async whileLocking(action: () => Promise<void>) {
      const { child, finished, output } = begin("destroy", "default");
      await expect.poll(output, { timeout: 120_000 }).toContain("Enter a value");
      await action();
      child.stdin.end("no\n");
      await finished;
    },
  };
}
