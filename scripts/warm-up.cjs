// Runs the command on the example, and keeps all that V8 compiled for it.
const { readFileSync, rmSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

const EXAMPLE = "fixtures/example/input.tfstate";
// Large enough for the compiled schemas, and too small for the engine flags, which would void the result.
const PADDED = "dist/padded.tfstate";

const script = new Script(readFileSync("dist/cli.js", "latin1"));
process.on("exit", () => writeFileSync("dist/cli.js.cache", script.createCachedData()));
writeFileSync(PADDED, readFileSync(EXAMPLE, "utf8").padEnd(450 * 1024));
for (const args of [[PADDED], ["--quiet", "--target", "1.x", EXAMPLE]]) {
  process.argv.splice(2, Infinity, ...args);
  script.runInThisContext()(require);
}
rmSync(PADDED);
