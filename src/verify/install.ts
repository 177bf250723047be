import { constants } from "node:fs";
import { cp, mkdir, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { parseLockFile } from "../providers/lock-file.js";
import type { Finished } from "./execute.js";
import { isAboutInstalling } from "./failures.js";
import { namesIn, statsOf } from "./mirror.js";
import { problemsInText } from "./problems.js";
import type { Terraform } from "./terraform.js";
import type { Option } from "./user-options.js";

const LOCK_FILE = ".terraform.lock.hcl";
const INIT = ["init", "-input=false", "-no-color"] as const;

/**
 * Runs `init` so that it chooses the providers that it would choose in the user's folder, and downloads none that this
 * folder or an earlier state has. What it does download goes into `cache`.
 */
export async function initialize(
  terraform: Terraform,
  options: readonly Option[],
  cache: string,
): Promise<Finished> {
  const { original, folder, dataFolder } = terraform.copy;
  const [installed, providers] = [join(original.dataFolder, "providers"), join(dataFolder, "providers")];
  const lock = await readFile(join(original.folder, LOCK_FILE)).catch(() => undefined);
  const startAfresh = async (): Promise<void> => {
    // Terraform unpacks through a link, so none that leads to the user's packages may be left from before.
    await rm(providers, { force: true, recursive: true });
    await rm(join(folder, LOCK_FILE), { force: true });
    if (lock) await writeFile(join(folder, LOCK_FILE), lock);
  };

  const has = (option: string): boolean =>
    options.some(({ name, value }) => name === option && value !== "false");
  const isLocked = lock !== undefined && !has("upgrade");
  const versions = new Set(lock && parseLockFile(lock).value?.values());
  const own = (await packagesIn(installed)).filter(
    (path) => !isLocked || versions.has(basename(dirname(path))),
  );
  if (isLocked && own.length > 0) {
    // Usually these are all that it needs, and then it only links to them, and asks no registry.
    await startAfresh();
    const finished = await terraform.run(INIT, [...options, { name: "plugin-dir", value: installed }]);
    if (finished.status === 0 || !problemsInText(finished.stderr).some(isAboutInstalling)) return finished;
  }

  await startAfresh();
  const mode = constants.COPYFILE_FICLONE;
  await addToCache(cache, installed, has("plugin-dir") ? [] : own, (from, to) =>
    cp(from, to, { recursive: true, dereference: true, mode }),
  );
  const finished = await terraform.run(INIT, options, {
    // Ours exists only once a package has been added to it. Until then, any cache of the user's stays in force.
    ...((await statsOf(cache)) && { TF_PLUGIN_CACHE_DIR: cache }),
    // Without a lock file, Terraform shuns a cache for the sake of the file that it writes, and that is thrown away.
    ...(!lock && { TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: "1" }),
  });
  // After a failure, a package may be only half there.
  await addToCache(
    cache,
    providers,
    finished.status === 0 ? await packagesIn(providers) : [],
    async (from, to) => {
      await rename(from, to);
      await symlink(to, from);
    },
  );
  return finished;
}

/** A package that came from a cache or a folder of plugins is a link, and Terraform finds it there again. */
async function addToCache(
  cache: string,
  folder: string,
  packages: readonly string[],
  transfer: (from: string, to: string) => Promise<void>,
): Promise<void> {
  for (const path of packages) {
    const [from, to] = [join(folder, path), join(cache, path)];
    if (!(await statsOf(from))?.isDirectory() || (await statsOf(to))) continue;
    await mkdir(dirname(to), { recursive: true });
    await transfer(from, to);
  }
}

/** Each `HOST/NAMESPACE/TYPE/VERSION/PLATFORM` in a folder. */
async function packagesIn(folder: string, depth = 5): Promise<string[]> {
  if (depth === 0) return [""];
  const paths: string[] = [];
  for (const name of await namesIn(folder)) {
    paths.push(...(await packagesIn(join(folder, name), depth - 1)).map((rest) => join(name, rest)));
  }
  return paths;
}
