// The real programs, for the tests against Terraform, the benchmark and the catalogue.
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const CACHE = process.env.PROGRAM_CACHE ?? fileURLToPath(new URL("../.cache", import.meta.url));

/** The path of a program, from the environment (as `TERRAFORM_0_12_31`) or else from conda-forge. */
export function program(name: string, version: string): string {
  const variable = `${name}_${version}`.toUpperCase().replace(/\W/g, "_");
  const given = process.env[variable];
  if (given) return given;

  const prefix = join(CACHE, `${name}-${version}`);
  const installed = (): string | undefined => {
    const files = existsSync(join(prefix, "conda-meta"))
      ? readdirSync(prefix, { recursive: true, encoding: "utf8" })
      : [];
    const executable = name === "opentofu" ? "tofu" : name;
    const found = files.find(
      (file) => /^(bin|plugins)\//.test(file) && basename(file).split("_v")[0] === executable,
    );
    return found && join(prefix, found);
  };
  if (installed() === undefined) {
    rmSync(prefix, { recursive: true, force: true });
    const options = [
      "--yes",
      "--quiet",
      "--no-deps",
      "--override-channels",
      "--channel",
      "conda-forge",
      "--prefix",
      prefix,
    ];
    const { status, stderr } = spawnSync("micromamba", ["create", ...options, `${name}=${version}`], {
      encoding: "utf8",
    });
    if (status !== 0) {
      throw new Error(
        `${name} ${version} is needed. Install micromamba, or set ${variable} to its path.\n${stderr || ""}`,
      );
    }
  }
  const path = installed();
  if (path === undefined) throw new Error(`The package ${name} ${version} has no program of that name.`);
  return path;
}

/** Versions by the name of an official provider. */
export type Providers = Readonly<Record<string, string>>;

/** The options that make `init` take these providers, under any Terraform or OpenTofu, and nothing from a registry. */
export function pluginOptions(providers: Providers): string[] {
  return Object.entries(providers).map(([name, version]) => {
    const binary = realpathSync(program(`terraform-provider-${name}`, version));
    const mirror = join(CACHE, "mirrors", `${name}-${version}`);
    const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
    const folders = ["registry.terraform.io", "registry.opentofu.org"].map((host) =>
      join(host, "hashicorp", name, version, platform),
    );
    for (const folder of ["", ...folders]) {
      const target = join(mirror, folder, `terraform-provider-${name}_v${version}`);
      if (existsSync(target)) continue;
      mkdirSync(dirname(target), { recursive: true });
      // OpenTofu refuses a symbolic link here.
      try {
        linkSync(binary, target);
      } catch {
        copyFileSync(binary, target);
      }
    }
    return `-plugin-dir=${mirror}`;
  });
}

export function scratchFolder(): string {
  mkdirSync(join(CACHE, "scratch"), { recursive: true });
  return mkdtempSync(join(CACHE, "scratch", "run-"));
}

export function removeScratchFolders(): void {
  rmSync(join(CACHE, "scratch"), { recursive: true, force: true });
}

/** No credentials or settings of the user reach the programs. The proxy is a closed port, so a look-up fails at once. */
export const ENVIRONMENT = {
  PATH: process.env.PATH,
  HOME: CACHE,
  CHECKPOINT_DISABLE: "1",
  TF_IN_AUTOMATION: "1",
  TF_CLI_ARGS: "-no-color",
  AWS_EC2_METADATA_DISABLED: "true",
  GCE_METADATA_HOST: "127.0.0.1:9",
  HTTPS_PROXY: "http://127.0.0.1:9",
};

export interface Finished {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function execute(command: readonly string[], cwd: string, env: NodeJS.ProcessEnv = {}): Finished {
  const [file = "", ...args] = command;
  const result = spawnSync(file, args, {
    cwd,
    env: { ...ENVIRONMENT, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (result.error) throw result.error;
  return result;
}

export function succeed(command: readonly string[], cwd: string, env?: NodeJS.ProcessEnv): string {
  const { status, stdout, stderr } = execute(command, cwd, env);
  if (status !== 0) {
    throw new Error(`${command.join(" ")} failed in ${cwd}:\n${stderr}${stdout.slice(-3000)}`);
  }
  return stdout;
}

/** The command in a network namespace that has only a loopback device. Cloud providers never run outside one. */
export function isolated(...command: string[]): string[] {
  return [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
    "sh",
    ...command,
  ];
}
