import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { ENVIRONMENT, isolated } from "../../../scripts/programs.js";
import { motoCommand } from "../backends/moto.js";

/** The port that the estate's configuration names. It is free, as the namespace is new. */
const PORT = 5555;
const ENDPOINT = `http://127.0.0.1:${PORT}`;

/** Dummy credentials. The proxy is for S3 Control, which puts the account's id before the host. */
const AWS = {
  AWS_ACCESS_KEY_ID: "dummy",
  AWS_SECRET_ACCESS_KEY: "dummy",
  AWS_DEFAULT_REGION: "us-east-1",
  AWS_ENDPOINT_URL: ENDPOINT,
  HTTP_PROXY: ENDPOINT,
  NO_PROXY: "127.0.0.1",
};

/** This process is outside the namespace, so another one sends each request. */
const REQUEST = `
const answer = await fetch(...JSON.parse(process.argv[1]));
process.exitCode = answer.ok ? 0 : 1;
process.stdout.write(Buffer.from(await answer.arrayBuffer()));`;

/** Starts moto in a network namespace that has only a loopback device. All that it gives runs in there too. */
export async function startIsolatedMoto() {
  const [file, ...args] = isolated(...motoCommand(PORT));
  const server = spawn(file, args, { env: ENVIRONMENT, stdio: ["ignore", "ignore", "pipe"] });
  const stop = () => void server.kill();
  process.once("exit", stop);
  // Once it listens, the process is in its namespace. To join it any earlier would be to join the machine's own.
  await new Promise((resolve, reject) => {
    let log = "";
    server.on("error", reject).on("exit", () => reject(new Error(`moto ended:\n${log}`)));
    server.stderr.on("data", (chunk) => {
      if (!log.includes("Running on") && (log += chunk).includes("Running on")) resolve(undefined);
    });
  });

  async function attempt(command, cwd, env = {}) {
    const joining = [`--target=${server.pid}`, "--user", "--net", "--preserve-credentials"];
    const child = spawn("nsenter", [...joining, ...command], {
      cwd,
      env: { ...ENVIRONMENT, ...AWS, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  async function run(command, cwd, env = {}) {
    const { status, stdout, stderr } = await attempt(command, cwd, env);
    if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}${stdout.slice(-3000)}`);
    return stdout;
  }

  /** moto checks no signature, but tells the service by it. */
  function request(service, path, init = {}) {
    const authorization = `AWS4-HMAC-SHA256 Credential=dummy/20200101/us-east-1/${service}/aws4_request, SignedHeaders=host, Signature=0`;
    const call = [ENDPOINT + path, { ...init, headers: { ...init.headers, authorization } }];
    return run([process.execPath, "--input-type=module", "--eval", REQUEST, JSON.stringify(call)], "/");
  }

  return { attempt, run, request, stop };
}
