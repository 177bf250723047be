import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { ifExists, Refusal } from "../../system/errors.js";

/** Refuses a state that Terraform has locked, whether it reached the state through a link or not. */
export function checkUnlocked(path: string): void {
  for (const name of [path, ifExists(() => realpathSync.native(path)) ?? path]) {
    const lock = join(dirname(name), `.${basename(name)}.lock.info`);
    if (existsSync(lock)) throw new Refusal(diagnose("state-locked", "", describeHolder(lock)));
  }
}

function describeHolder(lock: string): string {
  try {
    const info = JSON.parse(readFileSync(lock, "utf8")) as Record<string, unknown>;
    const field = (name: string): string => (typeof info[name] === "string" && info[name]) || "unknown";
    return `${field("Who")} (${field("Operation")}, since ${field("Created")}, lock ID ${field("ID")})`;
  } catch {
    // A lock that is half written or unreadable is a lock all the same.
    return `an unknown holder (${basename(lock)} can't be read)`;
  }
}
