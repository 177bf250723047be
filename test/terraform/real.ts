import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { execute, isolated, pluginOptions, program, scratchFolder, succeed } from "../../scripts/programs.js";
import { furtherStates } from "../../scripts/state-folders.js";
import { writeFiles } from "../support/command.js";
import { FIXTURES } from "../support/fixtures.js";
import { addressOf } from "../support/states.js";
import { PROGRAMS } from "./versions.js";

export const binary = (name) => program(...PROGRAMS[name]);

/** A working folder. Every program in it runs without a network. */
export function folderWith(files = {}) {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  const run = (name, ...args) => succeed(isolated(binary(name), ...args), folder);
  return {
    folder,
    run,
    attempt: (name, ...args) => execute(isolated(binary(name), ...args), folder),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    write: (name, content) => writeFileSync(join(folder, name), content),
    init(name, providers) {
      for (const earlier of [".terraform", ".terraform.lock.hcl"]) {
        rmSync(join(folder, earlier), { recursive: true, force: true });
      }
      run(name, "init", ...pluginOptions(providers));
    },
    /** The planned changes to managed objects, other than none. */
    plan(name, ...args) {
      run(name, "plan", "-out=plan", ...args);
      const { resource_changes: changes = [] } = JSON.parse(run(name, "show", "-json", "plan"));
      return changes
        .filter(({ mode, change }) => mode === "managed" && change.actions[0] !== "no-op")
        .map(({ address, change }) => ({ address, ...change }));
    },
  };
}

/** The addresses that a plan would create, replace or destroy. */
export const harmed = (changes) =>
  changes.filter(({ actions }) => actions[0] !== "update").map(({ address }) => address);

/** Makes a function that gives what `state pull` says about a state. */
export function createPuller() {
  const { attempt, write } = folderWith();
  return (name, state) => {
    write("terraform.tfstate", state);
    return attempt(name, "state", "pull");
  };
}

/** Every managed object of a format 4 state. */
export function managedObjects(text) {
  const managed = JSON.parse(text).resources.filter(({ mode }) => mode === "managed");
  return managed
    .flatMap((resource) =>
      resource.instances.map((object) =>
        [addressOf(resource), object.index_key, object.deposed, object.status].join(" "),
      ),
    )
    .sort();
}

/** The fixtures, and every state in the folders that `STATE_FOLDERS` names. */
export const STATES = [...FIXTURES, ...furtherStates()];
