import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Every state in the folders that `STATE_FOLDERS` names. Real states can't be part of the project. */
export function furtherStates(): { name: string; input: Buffer }[] {
  return (process.env.STATE_FOLDERS ?? "")
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => {
      const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
        name.endsWith(".tfstate"),
      );
      if (names.length === 0) throw new Error(`STATE_FOLDERS names ${folder}, which holds no *.tfstate.`);
      return names.map((name) => ({ name, input: readFileSync(join(folder, name)) }));
    });
}
