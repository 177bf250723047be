// Builds dist/. This is plain JavaScript because it must run on a fresh clone, before any tool is installed.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { defer } from "./defer.js";
import { licensesOf } from "./licenses.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// Standard output may be carrying a state, so tools talk to standard error.
const stdio = ["ignore", 2, 2];

if (!existsSync("node_modules/rolldown")) {
  // An install from git runs this with the settings of a global install, and with no development tools.
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio,
  });
}
const { build } = await import("rolldown");

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const declared = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
const shared = {
  // What the package declares is installed beside it, and loads only when a run needs it.
  external: (id) => declared.some((name) => id === name || id.startsWith(`${name}/`)),
  platform: "node",
  transform: { target: "node20.19" },
};
const isCommandOnly = process.argv.includes("--command-only");
// The executable has a build of its own, and stays.
for (const name of existsSync("dist") ? readdirSync("dist") : []) {
  const isStale = isCommandOnly ? name === "cli" : !name.startsWith("tfstate-upgrade");
  if (isStale) rmSync(`dist/${name}`, { recursive: true });
}

// Each import() becomes a file of its own, so a plain conversion reads none of the code for locks, backends or plans.
// CommonJS spares a run the start of Node's loader for ES modules.
const command = await build({
  ...shared,
  input: "src/cli/main.ts",
  plugins: [defer],
  preserveEntrySignatures: false,
  output: {
    dir: "dist/cli",
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
    dynamicImportInCjs: false,
    minify: true,
  },
});

if (!isCommandOnly) {
  await build({ ...shared, input: "src/index.ts", output: { format: "esm", file: "dist/index.js" } });
  await build({ ...shared, input: "src/index.ts", output: { format: "cjs", file: "dist/index.cjs" } });
  writeFileSync(
    "dist/THIRD-PARTY-LICENSES.txt",
    licensesOf(command.output.flatMap(({ moduleIds = [] }) => moduleIds)),
  );
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
    stdio,
  });
}
