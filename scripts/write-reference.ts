import { readFileSync, writeFileSync } from "node:fs";
import { GENERATED, regenerate } from "./reference.js";

for (const path of Object.keys(GENERATED)) {
  writeFileSync(path, await regenerate(path, readFileSync(path, "utf8")));
}
