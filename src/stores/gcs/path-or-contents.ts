import { existsSync, readFileSync } from "node:fs";
import { refusing } from "../../system/errors.js";
import type { Settings } from "../backends/settings.js";

/** This backend takes a secret itself or the path of its file in one setting, so no message may show the path. */
export function pathOrContents(settings: Settings, name: string, given: string): string {
  const path = settings.resolvePath(given);
  if (!existsSync(path)) return given;
  return refusing(
    (cause) => settings.refusal(name, `names a file that can't be read: ${cause}`).diagnostic,
    () => readFileSync(path, "utf8"),
  );
}
