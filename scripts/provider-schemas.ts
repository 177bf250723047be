import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isolated, pluginOptions, program, scratchFolder, succeed } from "./programs.js";

/** `terraform providers schema -json` for one release of an official provider. */
export function providerSchemas(name: string, version: string): string {
  const terraform = program("terraform", "1.15.5");
  const folder = scratchFolder();
  writeFileSync(join(folder, "main.tf"), `provider "${name}" {}\n`);
  succeed(isolated(terraform, "init", ...pluginOptions({ [name]: version })), folder);
  return succeed(isolated(terraform, "providers", "schema", "-json"), folder);
}
