import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { ifExists, refusing } from "../../system/errors.js";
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
  const place = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  const main = place(settings.text("path") ?? "terraform.tfstate");
  const others = place(settings.text(["workspace_dir", "environment_dir"]) ?? "terraform.tfstate.d");
  settings.refuseRest();

  const names = refusing(
    (cause) => diagnose("read-failed", "", cause),
    () => ifExists(() => readdirSync(others)) ?? [],
  );
  return [
    { workspace: "default", path: main },
    ...names
      .sort(compareText)
      .map((name) => ({ workspace: name, path: join(others, name, "terraform.tfstate") })),
  ].filter(({ path }) => existsSync(path));
}
