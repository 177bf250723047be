#!/usr/bin/env node
// Compiling the bundle takes longer than upgrading a small state, so the build keeps V8's result.
// V8 ignores a result from another version of itself.
const { readFileSync } = require("node:fs");
const { Script } = require("node:vm");

const bundle = `${__dirname}/../dist/cli.js`;
const options = { filename: bundle, cachedData: readFileSync(`${bundle}.cache`) };
new Script(readFileSync(bundle, "latin1"), options).runInThisContext()(require);
