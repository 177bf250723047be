// Bun runs this, and writes dist/tfstate-upgrade: the command, its libraries and a runtime in one file.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { licensesOf } from "./licenses.js";

const { resolve } = createRequire(import.meta.url);

/** koffi finds its native part at run time, by a path that the bundler can't follow. */
const nativePartOfKoffi = {
  name: "native-part-of-koffi",
  setup(bundler) {
    bundler.onResolve({ filter: /^koffi$/ }, () => ({ path: resolve("koffi") }));
    bundler.onLoad({ filter: /@koromix[\\/]koffi-[\w-]+[\\/]index\.js$/ }, () => {
      const isMusl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
      const folder = `${isMusl ? "musl" : process.platform}_${process.arch}`;
      return { contents: `module.exports = require("./${folder}/koffi.node");`, loader: "js" };
    });
  },
};

const { metafile } = await Bun.build({
  entrypoints: ["src/cli/main.ts"],
  plugins: [nativePartOfKoffi],
  bytecode: true,
  // The clouds' SDKs stay in chunks of their own, which load when their backend is met.
  format: "esm",
  splitting: true,
  minify: true,
  metafile: true,
  compile: {
    outfile: "dist/tfstate-upgrade",
    // A folder of states is not to be trusted with the program's settings.
    autoloadDotenv: false,
    autoloadBunfig: false,
    autoloadTsconfig: false,
    autoloadPackageJson: false,
  },
});

const runtime = `Bun ${Bun.version} (MIT)

The runtime links JavaScriptCore and WebKit (LGPL-2) and other libraries. Their licences, and the way to link it anew,
are at https://github.com/oven-sh/bun/blob/main/LICENSE.md`;
writeFileSync(
  "dist/tfstate-upgrade-LICENSES.txt",
  `${runtime}\n\n\n${licensesOf(Object.keys(metafile.inputs))}`,
);
