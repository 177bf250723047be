import { readdirSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { ifExists, reading } from "../../system/errors.js";
import { compareText } from "../../util/order.js";
import type { Pointer } from "./pointers.js";
import { Settings } from "./settings.js";

export interface LocalState {
  readonly workspace: string;
  readonly path: string;
}

/** The files of a `local` backend that exist. They may have any name, and lie outside the working folder. */
export function localStates({ folder, settings: values }: Pointer): LocalState[] {
  const settings = new Settings(values, { folder, env: {} });
  const inFolder = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  const main = inFolder(settings.text("path") ?? "terraform.tfstate");
  const others = inFolder(settings.text(["workspace_dir", "environment_dir"]) ?? "terraform.tfstate.d");
  settings.refuseRest();

  return reading("", () => {
    const names = (ifExists(() => readdirSync(others)) ?? []).sort(compareText);
    return [
      { workspace: "default", path: main },
      ...names.map((name) => ({ workspace: name, path: join(others, name, "terraform.tfstate") })),
    ].filter(({ path }) => ifExists(() => statSync(path)));
  });
}
