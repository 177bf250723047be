// Bun runs this, and writes dist/tfstate-upgrade: the command, its libraries and a runtime in one file.
import { createRequire } from "node:module";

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

await Bun.build({
  entrypoints: ["src/cli/main.ts"],
  plugins: [nativePartOfKoffi],
  bytecode: true,
  // The clouds' SDKs stay in chunks of their own, which load when their backend is met.
  format: "esm",
  splitting: true,
  minify: true,
  compile: {
    outfile: "dist/tfstate-upgrade",
    // A folder of states is not to be trusted with the program's settings.
    autoloadDotenv: false,
    autoloadBunfig: false,
    autoloadTsconfig: false,
    autoloadPackageJson: false,
  },
});
