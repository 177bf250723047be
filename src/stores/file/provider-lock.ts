import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { STANDARD_STREAM } from "./read.js";

/** The dependency lock file of a state's working folder. A workspace's state lies two levels below that folder. */
export function findLockFile(statePath: string): string | undefined {
  if (statePath === STANDARD_STREAM) return undefined;
  const folder = dirname(statePath);
  const isWorkspace = basename(dirname(resolve(folder))) === "terraform.tfstate.d";
  const path = join(folder, isWorkspace ? "../.." : ".", ".terraform.lock.hcl");
  return existsSync(path) ? path : undefined;
}
