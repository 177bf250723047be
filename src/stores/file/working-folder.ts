import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const LOCK_FILE = ".terraform.lock.hcl";
const CONFIGURATION = /\.(tf|tofu)(\.json)?$/;

/** The workspace of a local state, where its path tells. */
export function workspaceOf(statePath: string): string | undefined {
  if (isInWorkspaceFolder(statePath)) return basename(dirname(resolve(statePath)));
  return basename(statePath) === "terraform.tfstate" ? "default" : undefined;
}

/**
 * The folder that Terraform runs in for a local state: the state's own or, for a workspace, that of
 * `terraform.tfstate.d`. If only the folder above that one is configured, as for `state/terraform.tfstate`, it is that.
 */
export function findWorkingFolder(statePath: string, isConfigured: (folder: string) => boolean): string {
  const own = join(dirname(statePath), isInWorkspaceFolder(statePath) ? "../.." : ".");
  const above = join(own, "..");
  return isConfigured(above) && !isConfigured(own) ? above : own;
}

export function holdsConfiguration(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => name === LOCK_FILE || CONFIGURATION.test(name));
  } catch {
    // A folder can be closed to listing, and its files still open to reading.
    return findLockFile(folder) !== undefined;
  }
}

/** The dependency lock file of a working folder. */
export function findLockFile(folder: string): string | undefined {
  const path = join(folder, LOCK_FILE);
  return existsSync(path) ? path : undefined;
}

function isInWorkspaceFolder(statePath: string): boolean {
  return basename(dirname(dirname(resolve(statePath)))) === "terraform.tfstate.d";
}
