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

export const CACHE = process.env.PROGRAM_CACHE ?? fileURLToPath(new URL("../.cache", import.meta.url));

/** A conda-forge environment with these packages, installed once. A file lock keeps parallel runs apart. */
export function environment(
  name: string,
  packages: readonly string[],
  options: readonly string[] = [],
): string {
  const prefix = join(CACHE, name);
  const marker = join(prefix, ".installed");
  if (existsSync(marker)) return prefix;

  mkdirSync(CACHE, { recursive: true });
  const script =
    '[ -e "$0/.installed" ] || { rm -rf "$0" && micromamba create --prefix "$0" "$@" && touch "$0/.installed"; }';
  const channel = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  const { stderr } = spawnSync(
    "flock",
    [join(CACHE, "install.lock"), "sh", "-c", script, prefix, ...channel, ...options, ...packages],
    { encoding: "utf8" },
  );
  if (!existsSync(marker)) {
    throw new Error(`micromamba could not install ${packages.join(" ")}.\n${stderr || ""}`);
  }
  return prefix;
}

/** The path of a program, from the environment (as `TERRAFORM_0_12_31`) or else from conda-forge. */
export function program(name: string, version: string): string {
  const given = process.env[`${name}_${version}`.toUpperCase().replace(/\W/g, "_")];
  if (given) return given;

  const prefix = environment(`${name}-${version}`, [`${name}=${version}`], ["--no-deps"]);
  const executable = name === "opentofu" ? "tofu" : name;
  const found = readdirSync(prefix, { recursive: true, encoding: "utf8" }).find(
    (file) => /^(bin|plugins)\//.test(file) && basename(file).split("_v")[0] === executable,
  );
  if (found === undefined) throw new Error(`The package ${name} ${version} has no program of that name.`);
  return join(prefix, found);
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

const scratchFolders: string[] = [];
process.once("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder, which lasts no longer than this process. */
export function scratchFolder(): string {
  mkdirSync(join(CACHE, "scratch"), { recursive: true });
  const folder = mkdtempSync(join(CACHE, "scratch", "run-"));
  scratchFolders.push(folder);
  return folder;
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
