import { readdirSync, statSync, type Dirent } from "node:fs";
import { join, resolve } from "node:path";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { explainFailure, reading } from "../../system/errors.js";
import { compareText } from "../../util/order.js";
import { STANDARD_STREAM } from "./read.js";

const LEFT_OUT = new Set([".terraform", ".terragrunt-cache", ".git", "node_modules"]);

export interface FoundPath {
  readonly path: string;
  /** Whether the user named this very path. */
  readonly isNamed: boolean;
  /** For a folder that could not be searched. It may hide states, so it counts as a failure. */
  readonly failure?: Diagnostic;
}

/** A pipe, a terminal or a device is a stream. Nothing, if the path can't be followed: reading it will say why. */
export function kindOf(path: string): "file" | "folder" | "stream" | undefined {
  if (path === STANDARD_STREAM) return "stream";
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : "stream";
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return kindOf(path) === "folder";
}

/** The files among `paths` and the states in the folders among them, each once and in path order. */
export function findStates(paths: readonly string[]): FoundPath[] {
  const found = new Map<string, FoundPath>();
  for (const given of paths) {
    for (const entry of isFolder(given) ? search(given) : [{ path: given, isNamed: true }]) {
      const key = entry.path === STANDARD_STREAM ? entry.path : resolve(entry.path);
      if (entry.isNamed || !found.has(key)) found.set(key, entry);
    }
  }
  return [...found.values()].sort((a, b) => compareText(a.path, b.path));
}

function* search(folder: string): Generator<FoundPath> {
  let entries: Dirent[] = [];
  try {
    entries = reading("", () => readdirSync(folder, { withFileTypes: true }));
  } catch (error) {
    yield { path: folder, isNamed: false, failure: explainFailure(error) };
  }
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (!LEFT_OUT.has(entry.name)) yield* search(path);
    } else if (entry.name.endsWith(".tfstate")) {
      // A link that leads nowhere counts, so that the state is reported as missing.
      if (entry.isFile() || (kindOf(path) ?? "file") === "file") yield { path, isNamed: false };
    }
  }
}
