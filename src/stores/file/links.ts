import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ifExists } from "../../system/errors.js";

/** The path that a link leads to, even if nothing is there yet. Any other path stays as the user wrote it. */
export function followLinks(path: string): string {
  if (!ifExists(() => lstatSync(path))?.isSymbolicLink()) return path;
  // This fails on a loop of links.
  ifExists(() => statSync(path));
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}
