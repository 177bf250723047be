import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ENVIRONMENT, isolated, program } from "../../programs.js";

export interface Launch {
  readonly name: string;
  readonly version: string;
  /** A command that starts the provider, given as its last arguments, after some mock of its cloud. */
  readonly wrapper?: readonly string[];
}

export interface Running {
  readonly protocol: number;
  /** A Unix socket, which can be reached from outside the provider's network namespace. */
  readonly socket: string;
  /** Settles when the program has ended, with the line of its panic. */
  readonly ended: Promise<string>;
  readonly stop: () => void;
}

/** Terraform's public handshake value, by which a provider knows that it wasn't started by hand. */
const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const ENDS_WITH_PARENT = ["setpriv", "--pdeathsig", "KILL"];

/** Starts a provider in a network namespace that has only a loopback device. */
export async function start({ name, version, wrapper }: Launch): Promise<Running> {
  // The path of a socket must be short, so this folder isn't in the program cache.
  const folder = mkdtempSync(join(tmpdir(), "provider-"));
  const [file = "", ...args] = isolated(
    ...(wrapper ? [...ENDS_WITH_PARENT, ...wrapper] : []),
    ...ENDS_WITH_PARENT,
    program(`terraform-provider-${name}`, version),
  );
  const env = {
    ...ENVIRONMENT,
    TMPDIR: folder,
    TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
    PLUGIN_PROTOCOL_VERSIONS: "5,6",
    TF_LOG_SDK: "off",
    GOGC: "200",
  };
  const child = spawn(file, args, { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });

  let panic: string | undefined;
  let lastLine = "";
  createInterface(child.stderr).on("line", (line) => {
    lastLine = line;
    if (/^(panic|fatal error):/.test(line)) panic ??= line;
  });
  const ended = new Promise<string>((resolve) =>
    child.once("close", () => {
      rmSync(folder, { recursive: true, force: true });
      resolve(panic ?? lastLine);
    }),
  );
  const greeting = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => line.startsWith("1|") && resolve(line));
    void ended.then((cause) => reject(new Error(`${name} ${version} did not start: ${cause}`)));
  });
  const [, protocol, , socket = ""] = greeting.split("|");
  return { protocol: Number(protocol), socket, ended, stop: () => child.kill("SIGKILL") };
}
