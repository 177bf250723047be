import { readFile, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { diagnose } from "../diagnostics/diagnostic.js";
import { Refusal } from "../system/errors.js";
import { compareText } from "../util/order.js";
import { isWithin, namesIn, statsOf, type Mirror } from "./mirror.js";

const MODULE_FILE = /^[^.].*\.(tf|tofu)(\.json)?$/;
const MAY_NAME_PATHS = /\.(tf|tofu|tfvars)(\.json)?$/;
/** Matches a path that leaves its folder: its literal start, then any interpolation, star or space that may continue it. */
const OUTWARD_PATH = /(\.\.\/(?:(?![$%]\{|\/\/)[^"'\\\s*])*)([$%]\{|[* ])?/g;

export interface RootModule {
  /** With its links resolved. */
  readonly folder: string;
  /** The file that Terraform reads last. */
  readonly lastFile: string;
}

export async function findRootModule(given: string): Promise<RootModule> {
  const lastFile = (await namesIn(given))
    .filter((name) => MODULE_FILE.test(name))
    .sort(compareText)
    .at(-1);
  if (lastFile === undefined) throw new Refusal(diagnose("verify-no-configuration", "", given));
  return { folder: await realpath(given), lastFile };
}

/**
 * Copies a module, and all that its files name outside it, and so on from there. That takes in local modules,
 * and the places that a plan may write to, such as `"${path.module}/../build/code.zip"`.
 */
export async function copyConfiguration(mirror: Mirror, root: string, module: string): Promise<void> {
  const files = await mirror.copy(module);
  // Each copy adds to the list that is being walked.
  for (const file of files) {
    if (!MAY_NAME_PATHS.test(file)) continue;
    for (const [, literal = "", rest] of (await readFile(file, "utf8")).matchAll(OUTWARD_PATH)) {
      // A path starts from its own module or from the working folder.
      for (const start of new Set([dirname(file), root])) {
        const paths = rest === undefined ? [resolve(start, literal)] : await completions(start, literal);
        for (const path of paths) if (!isWithin(root, path)) await mirror.copy(path, files);
      }
    }
  }
}

/** What a path that begins with `literal` may be. For `../${name}` that is only files, or it would be every project. */
async function completions(start: string, literal: string): Promise<string[]> {
  const unfinished = resolve(start, `${literal}*`);
  const [folder, prefix] = [dirname(unfinished), basename(unfinished).slice(0, -1)];
  const isOpenEnded = prefix === "" && isWithin(start, folder);
  // The way to a file that doesn't exist yet must be private too.
  const paths = [unfinished];
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (isOpenEnded ? (await statsOf(path))?.isFile() : name.startsWith(prefix)) paths.push(path);
  }
  return paths;
}
