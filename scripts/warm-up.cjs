// Runs the command once, with the arguments given, and keeps all that V8 compiled for it.
const { readFileSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

const script = new Script(readFileSync("dist/cli.js", "latin1"));
process.on("exit", () => writeFileSync("dist/cli.js.cache", script.createCachedData()));
script.runInThisContext()(require);
