import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { workspace } from "../support/command.js";
import { blocksOf } from "../support/docs.js";
import { fixture, ROOT } from "../support/fixtures.js";

const EXAMPLE = fixture("example");
const [FIRST_SCREEN, FROM_PACK, FROM_GIT] = blocksOf("README.md", "sh");

const TYPED_USE = `
import { upgrade, type Report } from "tfstate-upgrade";
const result = upgrade("{}", { target: "1.x" });
export const size: number = result.ok ? result.state.length : 0;
export const version: Report["version"] = 1;
// @ts-expect-error There is no such target.
upgrade("{}", { target: "2" });
`;

/** A fresh clone, a project beside it, and a shell that knows nothing of this checkout. */
function freshMachine() {
  const space = workspace({
    "project/package.json": "{}",
    "project/old.tfstate": EXAMPLE.input,
    "project/use.mjs": blocksOf("docs/library.md", "js")[0],
    "project/use.mts": TYPED_USE,
  });
  mkdirSync(space.path("global/lib"), { recursive: true });
  execFileSync("git", ["clone", "--quiet", ROOT, space.path("clone")]);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV)/.test(name));
  const path = [
    space.path("global/bin"),
    ...process.env.PATH.split(":").filter((folder) => !folder.includes("node_modules")),
  ];
  const env = {
    ...Object.fromEntries(inherited),
    PATH: path.join(":"),
    npm_config_prefix: space.path("global"),
    npm_config_prefer_offline: "true",
    REPOSITORY: `git+file://${space.path("clone")}`,
  };
  return {
    ...space,
    runIn: (folder, script) =>
      execFileSync("sh", ["-ec", script], { cwd: space.path(folder), env, encoding: "utf8", stdio: "pipe" }),
  };
}

it("runs the README's two commands on a fresh clone", () => {
  const [start, test] = FIRST_SCREEN.split("\n");
  expect(freshMachine().runIn("clone", start)).toBe(EXAMPLE.read("expected-0.12.tfstate"));
  expect(freshMachine().runIn("clone", test)).toMatch(/Tests.*\d+ passed/);
});

it.each([
  ["a packed file", FROM_PACK, FROM_PACK.split("\n")[1].replace("./", "../clone/")],
  ["git", FROM_GIT, FROM_GIT],
])("installs the command and the library from %s", (_, install, installInProject) => {
  const { runIn, read } = freshMachine();
  runIn("clone", install);
  expect(runIn("project", "tfstate-upgrade old.tfstate")).toBe(EXAMPLE.read("expected-0.12.tfstate"));

  runIn("project", `${installInProject.replace("--global", "")}\nnode use.mjs`);
  expect(read("project/new.tfstate")).toBe(EXAMPLE.read("expected-1.x.tfstate"));
  expect(runIn("project", `node -p 'require("tfstate-upgrade").upgrade("").diagnostics[0].code'`)).toBe(
    "empty-input\n",
  );
  expect(
    runIn(
      "project",
      `node "${join(ROOT, "node_modules/typescript/bin/tsc")}" --noEmit --strict --module nodenext use.mts`,
    ),
  ).toBe("");
});
