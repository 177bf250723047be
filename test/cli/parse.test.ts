import { expect, it } from "vitest";
import { ALL_FLAGS } from "../../src/cli/flags.js";
import { formatHelp } from "../../src/cli/help.js";
import { parseCommand } from "../../src/cli/parse.js";
import { DECLARED_OPTIONS } from "../../src/options/declarations.js";
import { explainFailure } from "../../src/system/errors.js";

it.each([
  ["a - b", ["a", "-", "b"], {}],
  ["a --target=1.x -qw b", ["a", "b"], { target: "1.x", quiet: true, write: true }],
  ["--target 1.x --target 0.12", [], {}],
  ["-qoout", [], { quiet: true, output: "out" }],
  ["-o - --no-color", [], { output: "-", noColor: true }],
  ["--check -- --write -h", ["--write", "-h"], { check: true }],
  ["--rename -a=b=c --rename=d=e --rename d=e", [], { renames: { "-a=b": "c", d: "e" } }],
  ["--allow a --allow b --lock-timeout 1m1.5s", [], { allow: ["a", "b"], lockTimeout: 61_500 }],
  ["--nope --check --write -h", [], { help: true }],
  ["-o --help", [], { output: "--help" }],
])("reads %s", (line, paths, flags) => {
  expect(parseCommand(line.split(" "))).toEqual({ paths, flags: { target: "0.12", ...flags } });
});

it.each([
  ["--fixnames", "--fixnames", "There is no such option. Try --fix-names, or see --help."],
  ["--token=hunter2", "--token", "There is no such option. See --help."],
  ["--constructor", "--constructor", "There is no such option. See --help."],
  ["-qx", "-x", "There is no such option. See --help."],
  ["--check=false", "--check", "It takes no argument. See --help."],
  ["in --output", "--output", "Its argument <file> is missing. See --help."],
  ["--output=", "--output ''", "Its argument is empty. See --help."],
  ["-o a -o b", "--output b", "It can be given only once. See --help."],
  ["--target 1.5", "--target 1.5", "There is no such choice. Give one of 0.12, 1.x."],
  ["--write --check", "--check", "It can't be used with --write. Leave one of them out."],
  ["--restore --target 0.12", "--target", "It can't be used with --restore. Leave one of them out."],
])("refuses %s", async (line, address, message) => {
  const refusal = await Promise.resolve(line.split(" ")).then(parseCommand).catch(explainFailure);
  expect(refusal).toMatchObject({ code: "invalid-option", address, message });
});

it("has one flag for each option of the library", () => {
  const options = DECLARED_OPTIONS.map(([name]) => name);
  const flags = ALL_FLAGS.map(({ name }) => name).filter((name) => options.includes(name));
  expect(flags.sort()).toEqual(options.sort());
});

it("shows every flag in the help, within 80 columns", () => {
  const help = formatHelp();
  expect(help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)).toEqual(ALL_FLAGS.map(({ flag }) => flag));
  expect(help.split("\n").filter((line) => line.length > 80)).toEqual([]);
});
