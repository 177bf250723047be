import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function fixture(name) {
  const path = (file) => join(ROOT, "fixtures", name, file);
  const read = (file) => (existsSync(path(file)) ? readFileSync(path(file), "utf8") : undefined);
  return { name, path, read, input: readFileSync(path("input.tfstate")) };
}

export const FIXTURES = readdirSync(join(ROOT, "fixtures")).map(fixture);
