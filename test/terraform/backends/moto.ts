// moto, which stands in for S3, DynamoDB and STS on loopback.
import { spawn } from "node:child_process";
import { openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ENVIRONMENT, environment, scratchFolder } from "../../../scripts/programs.js";

/** The command line, for a test that starts it inside a network namespace. Port 0 takes a free one. */
export function motoCommand(port = 0): string[] {
  const prefix = environment("moto-5.1.22", ["moto=5.1.22", "flask", "flask-cors"]);
  return [join(prefix, "bin", "python"), "-m", "moto.server", "--host", "127.0.0.1", "--port", String(port)];
}

export async function startMoto(): Promise<{ url: string; close: () => void }> {
  const [python = "", ...args] = motoCommand();
  // It logs every request, and would stall on a pipe while the test waits for another program.
  const log = join(scratchFolder(), "moto.log");
  const child = spawn(python, args, { env: ENVIRONMENT, stdio: ["ignore", "ignore", openSync(log, "w")] });
  const close = () => void child.kill();
  process.once("exit", close);
  for (
    const deadline = Date.now() + 120_000;
    child.exitCode === null && Date.now() < deadline;
    await sleep(100)
  ) {
    const url = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(readFileSync(log, "utf8"))?.[1];
    if (url !== undefined) return { url, close };
  }
  close();
  throw new Error(`moto didn't start:\n${readFileSync(log, "utf8")}`);
}
