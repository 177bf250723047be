// Builds dist/. This is plain JavaScript because it must run on a fresh clone, before any tool is installed.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// Standard output may be carrying a state, so tools talk to standard error.
const stdio = ["ignore", 2, 2];

if (!existsSync("node_modules/esbuild")) {
  // An install from git runs this with the settings of a global install, and with no development tools.
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio,
  });
}
const { build } = await import("esbuild");

/** `JSON.parse` builds a large table several times faster than the same literal does. */
const parsedJson = {
  name: "parsed-json",
  setup(bundler) {
    bundler.onLoad({ filter: /catalogue[\\/].*\.json$/ }, ({ path }) => {
      const compact = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      return { contents: `export default JSON.parse(${JSON.stringify(compact)});` };
    });
  },
};

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const shared = {
  plugins: [parsedJson],
  // What the package declares is installed beside it, and loads only when a run needs it.
  external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
  bundle: true,
  platform: "node",
  target: "node20",
  metafile: true,
  logLevel: "warning",
};
if (!process.argv.includes("--command-only")) rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.cjs",
  format: "cjs",
  minify: true,
});

if (!process.argv.includes("--command-only")) {
  await build({ ...shared, entryPoints: ["src/index.ts"], format: "esm", outfile: "dist/index.js" });
  await build({ ...shared, entryPoints: ["src/index.ts"], format: "cjs", outfile: "dist/index.cjs" });
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(Object.keys(metafile.inputs)));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
    stdio,
  });
}

function licensesOf(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const license = readdirSync(folder).find((name) => /^license/i.test(name));
    return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, license), "utf8")}`;
  });
  return notices.join("\n\n");
}
