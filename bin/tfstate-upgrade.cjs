#!/usr/bin/env node
// From Node 22.8 on, this keeps compiled code between runs, apart for each release of Node and of the bundle.
require("node:module").enableCompileCache?.();
require("../dist/cli/main.cjs");
