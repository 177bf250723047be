import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { environment } from "../../scripts/programs.js";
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
    npm_config_audit: "false",
    npm_config_fund: "false",
    REPOSITORY: `git+file://${space.path("clone")}`,
  };
  return {
    ...space,
    runIn: (folder, script) =>
      execFileSync("sh", ["-ec", script], { cwd: space.path(folder), env, encoding: "utf8", stdio: "pipe" }),
  };
}

function checkInstalled({ runIn, read, path }) {
  expect(runIn("project", "tfstate-upgrade old.tfstate")).toBe(EXAMPLE.read("expected-0.12.tfstate"));

  // An install into the project would only unpack the same files again.
  symlinkSync(path("global/lib/node_modules"), path("project/node_modules"));
  runIn("project", "node use.mjs");
  expect(read("project/new.tfstate")).toBe(EXAMPLE.read("expected-1.x.tfstate"));
  expect(runIn("project", `node -p 'require("tfstate-upgrade").upgrade("").diagnostics[0].code'`)).toBe(
    "empty-input\n",
  );
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  expect(runIn("project", `node "${tsc}" --noEmit --strict --module nodenext use.mts`)).toBe("");
}

/** The package is built on the Node that runs the tests. */
const NODE_RELEASES = ["20.19", "20.20", "22", "24"];

it("runs the README's commands on a fresh clone, and the package that they install on each release of Node", () => {
  const machine = freshMachine();
  const { runIn, read, path } = machine;
  const [start, test] = FIRST_SCREEN.split("\n");
  expect(runIn("clone", start)).toBe(EXAMPLE.read("expected-0.12.tfstate"));
  // One file shows that the tests can run here. All of them have their own turn.
  expect(runIn("clone", `${test} -- test/cli/usage.test.ts`)).toMatch(/Tests.*\d+ passed/);
  runIn("clone", FROM_PACK);
  checkInstalled(machine);

  for (const release of NODE_RELEASES) {
    const bin = join(environment(`nodejs-${release}`, [`nodejs=${release}`]), "bin");
    const run = (script) => runIn("project", `PATH="${bin}:$PATH"\n${script}`);
    expect(run("node --version")).toMatch(`v${release}.`);
    // From Node 22 on, the second run starts from the code that the first one compiled.
    for (let time = 0; time < 2; time++) {
      expect(run("tfstate-upgrade old.tfstate"), release).toBe(EXAMPLE.read("expected-0.12.tfstate"));
    }
    // A write needs the native library, and so shows that the dependencies were installed and can be imported.
    run("tfstate-upgrade --target 1.x --write old.tfstate");
    expect(read("project/old.tfstate"), release).toBe(EXAMPLE.read("expected-1.x.tfstate"));
    run("tfstate-upgrade --restore old.tfstate");

    const installed = path("global/lib/node_modules/tfstate-upgrade");
    const dependencies = Object.keys(JSON.parse(readFileSync(join(installed, "package.json"))).dependencies);
    run(`cd "${installed}"; node ${dependencies.map((name) => `--require ${name}`).join(" ")} --eval 0`);
  }
});

it("builds the executable on a fresh clone, keeps it through other builds, and leaves it out of the package", () => {
  const { runIn } = freshMachine();
  runIn("clone", "npm run build:executable");
  // Packing runs the whole build.
  const [{ files }] = JSON.parse(runIn("clone", "npm pack --dry-run --json --silent"));
  const paths = files.map(({ path }) => path);
  expect(paths).toContain("dist/cli/main.cjs");
  expect(paths.filter((path) => path.startsWith("dist/tfstate-upgrade"))).toEqual([]);
  expect(runIn("project", "../clone/dist/tfstate-upgrade old.tfstate")).toBe(
    EXAMPLE.read("expected-0.12.tfstate"),
  );
});

it("packs the command and the library straight from git", () => {
  const { runIn } = freshMachine();
  // The line after this one installs the file, as the first test does.
  runIn("project", FROM_GIT.split("\n")[0]);
  runIn("project", "tar -xzf tfstate-upgrade-*.tgz");
  expect(runIn("project", "node package/bin/tfstate-upgrade.cjs old.tfstate")).toBe(
    EXAMPLE.read("expected-0.12.tfstate"),
  );
  expect(runIn("project", `node -p 'typeof require("./package/").upgrade'`)).toBe("function\n");
});
