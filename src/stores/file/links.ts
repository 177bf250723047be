import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ifExists } from "../../system/errors.js";

/** The path that a link leads to, even if nothing is there yet. Any other path stays as the user wrote it. */
export function followLinks(path: string): string {
  if (!ifExists(() => lstatSync(path))?.isSymbolicLink()) return path;
  // A loop of links makes this throw, so only a chain that ends at nothing is followed step by step.
  const real = ifExists(() => realpathSync.native(path));
  return real ?? followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}
