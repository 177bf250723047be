// eslint-disable-next-line no-restricted-imports -- It is only a type.
import type { Hash } from "node:crypto";

/** Importing node:crypto would cost every run several milliseconds, and few need it. */
export function createSha256(): Hash {
  // eslint-disable-next-line no-restricted-globals -- This only loads a module of pure functions.
  return process.getBuiltinModule("node:crypto").createHash("sha256");
}

/** Stands for a text in a name. The names of backups have one, so it must never change. */
export function shortDigest(text: string): string {
  return createSha256().update(text).digest("hex").slice(0, 12);
}
