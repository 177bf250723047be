import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ENVIRONMENT, isolated, pluginOptions, program, succeed } from "../../../scripts/programs.js";
import { BIN, writeFiles } from "../../support/command.js";
import { binary } from "../real.js";
import { SMALL_PROVIDERS } from "../versions.js";

export const PROVIDERS = { ...SMALL_PROVIDERS, archive: "2.8.0", external: "2.4.0" };
export const programOf = (name) => (name === "1.5" ? program("terraform", "1.5.7") : binary(name));

/** Every name, mode, link and byte below a folder. */
function snapshot(folder, prefix = "") {
  return readdirSync(join(folder, prefix)).flatMap((name) => {
    const path = join(prefix, name);
    const stats = lstatSync(join(folder, path));
    if (stats.isDirectory()) return [`${path}/`, ...snapshot(folder, path)];
    if (stats.isSymbolicLink()) return `${path} -> ${readlinkSync(join(folder, path))}`;
    return `${path} ${stats.mode} ${stats.mtimeMs} ${createHash("md5")
      .update(readFileSync(join(folder, path)))
      .digest("hex")}`;
  });
}

/** A user's files, and a temporary folder of the command's own. Unless `hasLoopback`, nothing has a network. */
export function estate(files, { name = "1.15", hasLoopback = false } = {}) {
  // A provider's socket goes into the temporary folder, and its path must be short.
  const top = mkdtempSync(join(tmpdir(), "verify-"));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const [folder, temporary] = [join(top, "estate"), join(top, "tmp")];
  for (const path of [folder, temporary]) mkdirSync(path);
  writeFiles(folder, files);
  const plugins = pluginOptions(PROVIDERS).join(" ");

  const start = (args, env = {}, input = "") => {
    const command = [
      BIN,
      "--target=1.x",
      "--verify",
      ...(args.some((arg) => arg.startsWith("--terraform")) ? [] : [`--terraform=${programOf(name)}`]),
      ...args,
    ];
    const [file, ...rest] = hasLoopback ? command : isolated(...command);
    const child = spawn(file, rest, {
      cwd: folder,
      env: { ...ENVIRONMENT, TMPDIR: temporary, TF_CLI_ARGS_init: plugins, ...env },
    });
    child.stdin.end(input);
    const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return {
      child,
      finished: finished.then(([stdout, stderr, [status, signal]]) => ({ stdout, stderr, status, signal })),
    };
  };

  return {
    top,
    plugins,
    start,
    path: (path) => join(folder, path),
    write: (more) => writeFiles(folder, more),
    read: (path) => readFileSync(join(folder, path), "utf8"),
    snapshot: () => snapshot(folder),
    // The executable's runtime unpacks the library for locks there, once for all runs.
    leftOver: () =>
      readdirSync(temporary)
        .filter((entry) => !/^\.bun-.*\.node$/.test(entry))
        .map((entry) => join(temporary, entry)),
    /** Runs the real program as the user would. */
    terraform: (cwd, args, env = {}) =>
      succeed(isolated(programOf(name), ...args), join(folder, cwd), { TF_CLI_ARGS_init: plugins, ...env }),
    /** Gives the report, and for each state the findings of the verification as `CODE ADDRESS`. */
    async verify(args, env) {
      const finished = await start(["--report=json", ...args], env).finished;
      const { files: states } = JSON.parse(finished.stdout);
      const ofState = ({ diagnostics }) => diagnostics.filter(({ code }) => code.startsWith("verify-"));
      const all = states.flatMap(ofState);
      return {
        ...finished,
        states,
        found: all.map(({ code, address }) => `${code.slice("verify-".length)} ${address}`.trim()),
        message: (code) =>
          all
            .filter((one) => one.code === `verify-${code}`)
            .map(({ message }) => message)
            .join("\n"),
      };
    },
  };
}
