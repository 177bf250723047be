import { readdirSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { diagnose, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { reading, Refusal } from "../../system/errors.js";
import { compareText } from "../../util/order.js";
import type { BackendSettings } from "../backend.js";
import { readFileIfThere } from "../file/read.js";
import { isObject } from "./settings.js";

/** Terragrunt's cache is searched, since its working folders are there. */
const LEFT_OUT = new Set([".terraform", ".git", "node_modules"]);

/** What `terraform init` recorded about a working folder's backend. The settings can hold credentials. */
export interface Pointer {
  readonly file: string;
  readonly folder: string;
  readonly type: string;
  readonly settings: BackendSettings;
}

/** A pointer or a folder that can't be read. It may hide states, so it counts as a failure. */
export interface Unreadable {
  readonly file: string;
  readonly folder: string;
  readonly failure: Diagnostic;
}

/** The pointers in and below the folders, each once and in path order. */
export function findPointers(folders: readonly string[], env: NodeJS.ProcessEnv): (Pointer | Unreadable)[] {
  const dataFolder = env.TF_DATA_DIR || ".terraform";
  const found = new Map<string, Pointer | Unreadable>();
  for (const folder of folders) {
    for (const entry of search(folder, dataFolder)) {
      if (!found.has(resolve(entry.file))) found.set(resolve(entry.file), entry);
    }
  }
  return [...found.values()].sort((a, b) => compareText(a.folder, b.folder));
}

/** The user's own folder for a working folder. They differ under Terragrunt, whose cache is deleted freely. */
export function lastingFolder(folder: string): string {
  const parts = resolve(folder).split(sep);
  const cache = parts.indexOf(".terragrunt-cache");
  return cache < 0 ? folder : join(folder, ...parts.slice(cache).map(() => ".."));
}

function* search(folder: string, dataFolder: string): Generator<Pointer | Unreadable> {
  // An absolute data folder serves one working folder, which can only be the one that was named.
  const isOnlyOne = isAbsolute(dataFolder);
  const file = join(isOnlyOne ? "" : folder, dataFolder, "terraform.tfstate");
  yield* orUnreadable(file, folder, () => {
    const block = parsePointer(readFileIfThere(file)?.toString() ?? "");
    return block ? [{ file, folder, ...block }] : [];
  });
  if (isOnlyOne) return;

  yield* orUnreadable(folder, folder, () =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !LEFT_OUT.has(entry.name))
      .map((entry) => join(folder, entry.name))
      .filter((path) => resolve(path) !== resolve(folder, dataFolder))
      .flatMap((path) => [...search(path, dataFolder)]),
  );
}

function orUnreadable(
  file: string,
  folder: string,
  read: () => (Pointer | Unreadable)[],
): (Pointer | Unreadable)[] {
  try {
    return reading("", read);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ file, folder, failure: error.diagnostic }];
  }
}

/** Nothing, if the folder has no backend: Terraform leaves the file behind when one is removed. */
function parsePointer(text: string): Pick<Pointer, "type" | "settings"> | undefined {
  if (text.trim() === "") return undefined;
  const damaged = new Refusal(diagnose("pointer-damaged", ""));
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch {
    // The parser's message quotes the file.
    throw damaged;
  }
  if (!isObject(root)) throw damaged;
  if (isObject(root.state_store)) return { type: "state_store", settings: {} };

  // Before 0.9, `terraform remote config` wrote a `remote` block.
  const block = [root.backend, root.remote].filter(isObject).find(({ type }) => Boolean(type));
  if (!block) return undefined;
  const settings = block.config ?? {};
  if (typeof block.type !== "string" || !isObject(settings)) throw damaged;
  return { type: block.type, settings };
}
