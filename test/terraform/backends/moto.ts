// moto, which stands in for S3, DynamoDB and STS on loopback.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { ENVIRONMENT, environment } from "../../../scripts/programs.js";

/** The command line, for a test that starts it inside a network namespace. Port 0 takes a free one. */
export function motoCommand(port = 0): string[] {
  const prefix = environment("moto-5.1.22", ["moto=5.1.22", "flask", "flask-cors"]);
  return [join(prefix, "bin", "python"), "-m", "moto.server", "--host", "127.0.0.1", "--port", String(port)];
}

export function startMoto(): Promise<{ url: string; close: () => void }> {
  const [python = "", ...args] = motoCommand();
  const child = spawn(python, args, { env: ENVIRONMENT, stdio: ["ignore", "ignore", "pipe"] });
  const close = () => void child.kill();
  process.once("exit", close);
  return new Promise((resolve, reject) => {
    let log: string | undefined = "";
    child.on("error", reject).on("exit", () => reject(new Error(`moto ended:\n${log}`)));
    child.stderr.on("data", (chunk) => {
      if (log === undefined) return;
      log += chunk;
      const url = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log)?.[1];
      if (url === undefined) return;
      log = undefined;
      resolve({ url, close });
    });
  });
}
