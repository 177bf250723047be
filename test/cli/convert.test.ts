import { existsSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { workspace } from "../support/command.js";
import { fixture, ROOT } from "../support/fixtures.js";
import { lockFile } from "../support/schemas.js";
import { convert, dependingOn, entry, legacy, legacyModules, moduleAt } from "../support/states.js";

const INPUT = fixture("example").read("input.tfstate");
const EXPECTED = fixture("example").read("expected-0.12.tfstate");
const LARGE = legacy({ "aws_eip.a": entry({ pad: "x".repeat(3_000_000) }) });
const failedWith = (code) => ({ status: 1, stdout: "", stderr: expect.stringContaining(`error[${code}]`) });

describe("standard output", () => {
  it.each([[["in"]], [["-"]], [[]], [["-o", "-", "in"]]])(
    "carries the state and nothing else: %j",
    (args) => {
      expect(workspace({ in: INPUT }).run(args, INPUT)).toMatchObject({
        status: 0,
        stdout: EXPECTED,
        stderr: "",
      });
    },
  );

  it("carries a large state whole, through pipes that are slow", () => {
    const { stdout } = workspace({ in: LARGE }).shell(
      "(sleep 0.2; cat in) | tfstate-upgrade | (sleep 0.4; cat)",
    );
    expect(stdout === convert(LARGE).text).toBe(true);
  });

  it("ends quietly when it is closed", () => {
    expect(
      workspace({ in: LARGE }).shell("(tfstate-upgrade in; echo status $? >&2) | head -c 1"),
    ).toMatchObject({ stdout: "{", stderr: "status 0\n" });
  });

  it("fails when the disk fills up, even in the last write", () => {
    expect(workspace({ in: INPUT }).shell("ulimit -f 1; tfstate-upgrade in > out")).toMatchObject(
      failedWith("write-failed"),
    );
  });

  it("explains a redirection onto the input", () => {
    expect(workspace({ in: INPUT }).shell("tfstate-upgrade in > in").stderr).toContain("in > in");
    expect(workspace({ in: INPUT }).shell("tfstate-upgrade in >> in")).toMatchObject(
      failedWith("output-is-input"),
    );
  });
});

describe("messages", () => {
  const WARNED = legacy({ "aws_eip.a": dependingOn("nothing") });

  it("go to standard error, unless quiet", () => {
    const { run } = workspace();
    expect(run([], WARNED)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning\[dependency-dropped\] aws_eip\.a: .*\n$/),
    });
    expect(run(["--quiet"], WARNED)).toMatchObject({ status: 0, stderr: "" });
    expect(run(["--quiet", "--strict"], WARNED)).toMatchObject({
      ...failedWith("strict-warnings"),
      stderr: expect.stringContaining("dependency-dropped"),
    });
  });

  it("go there as a report too, when the state takes standard output", () => {
    const { stdout, stderr } = workspace().run(["--report", "json"], INPUT);
    expect(stdout).toBe(EXPECTED);
    expect(JSON.parse(stderr).files).toMatchObject([{ path: "-", status: "upgraded" }]);
  });

  it("print flags that a shell hands back unharmed, whatever the names", () => {
    const names = [
      "1st",
      "a'; touch pwned; '",
      "$(touch pwned)",
      "\u001b[2J\u202e\n",
      "a=b",
      'q"',
      "##[error]",
      "",
    ];
    const resources = Object.fromEntries(
      names.map((name) => [`aws_eip.${name}`, entry({}, { provider: `provider.aws.${name || 1}` })]),
    );
    const outputs = Object.fromEntries(names.map((name) => [`${name}.`, { value: 1 }]));
    const { run, shell, path } = workspace({
      in: legacyModules([
        moduleAt([], resources, outputs),
        ...names.map((name) => moduleAt([`${name}.`], resources)),
      ]),
    });
    const { stderr } = run(["--target", "1.x", "in"]);
    expect(stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]|##\[/u);
    const flags = stderr.match(/--rename .*/g).join(" ");
    expect(shell(`tfstate-upgrade -q --target 1.x ${flags} in > out`)).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(existsSync(path("pwned"))).toBe(false);
  });
});

describe("usage", () => {
  it("shows the version and the help", () => {
    const { run } = workspace();
    expect(run(["--version"])).toMatchObject({
      status: 0,
      stdout: `${JSON.parse(readFileSync(`${ROOT}/package.json`)).version}\n`,
    });
    expect(run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
  });

  it.each([
    "--nope in",
    "--target 2 in",
    "in in2",
    ".",
    "--check --write in",
    "--check -o out in",
    "--write -o out in",
    "-o a -o b in",
    "--write",
    "--force in",
    "--force --check in",
    "--drop-data-sources in",
    "--lock-file in in",
    "--rename a.b in",
    "--rename a.b=a.c --rename a.b=a.d in",
    "--target 1.x --schemas -",
    "--write --lock-timeout 5 in",
    "--restore --target 1.x in",
  ])("refuses %s", (args) => {
    const { run, list } = workspace({ in: INPUT });
    expect(run(args.split(" "), INPUT)).toMatchObject(failedWith("invalid-option"));
    expect(list()).toEqual(["in"]);
  });

  it("names a file that it can't read", () => {
    expect(workspace().run(["missing"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/read-failed\] missing: .*no such file/),
    });
  });

  it.runIf(process.platform === "linux")(
    "reads a small state from a pipe when address space is short",
    () => {
      const { shell } = workspace({ in: INPUT });
      expect(shell("ulimit -v 1200000; cat in | tfstate-upgrade")).toMatchObject({
        status: 0,
        stdout: EXPECTED,
      });
    },
  );

  it("refuses a file or a stream past the limit", () => {
    const { run, shell, path } = workspace({ in: "" });
    truncateSync(path("in"), 2 ** 32);
    expect(run(["in"])).toMatchObject(failedWith("input-too-large"));
    expect(shell("tfstate-upgrade < /dev/zero")).toMatchObject(failedWith("input-too-large"));
  });
});

describe("the lock file", () => {
  const files = {
    "env/.terraform.lock.hcl": lockFile(["example.com/acme/null", "1.0.0"]),
    "other.hcl": lockFile(["example.com/other/null", "1.0.0"]),
  };

  it.each([
    "env/terraform.tfstate",
    "env/state/terraform.tfstate",
    "env/terraform.tfstate.d/blue/terraform.tfstate",
  ])("is found for %s, unless another is given", (state) => {
    const { run } = workspace({ ...files, [state]: INPUT });
    expect(run(["--target", "1.x", state]).stdout).toContain("example.com/acme/null");
    expect(run(["--target", "1.x", "--lock-file", "other.hcl", state]).stdout).toContain(
      "example.com/other/null",
    );
  });

  it("is not that of the folder above, for a state beside a configuration of its own", () => {
    const { run } = workspace({
      ...files,
      "env/example/main.tf": "",
      "env/example/terraform.tfstate": INPUT,
    });
    expect(run(["--target", "1.x", "env/example/terraform.tfstate"]).stdout).toContain("hashicorp/null");
  });

  it("fails the state when it is damaged, but only at 1.x", () => {
    const { run } = workspace({ in: INPUT, ".terraform.lock.hcl": "<<<<<<< HEAD" });
    expect(run(["--target", "1.x", "in"])).toMatchObject(failedWith("invalid-lock-file"));
    expect(run(["in"]).status).toBe(0);
  });
});

describe("--output", () => {
  it("writes a private file, and leaves it alone the second time", () => {
    const { run, read, path, list } = workspace({ in: INPUT });
    for (let time = 0; time < 2; time++) {
      expect(run(["-o", "out", "in"])).toMatchObject({ status: 0, stdout: "", stderr: "" });
    }
    expect([read("out"), statSync(path("out")).mode & 0o777, list()]).toEqual([
      EXPECTED,
      0o600,
      ["in", "out"],
    ]);
  });

  it("refuses the input under any name", () => {
    const { run, shell, read, path } = workspace({ in: INPUT });
    symlinkSync("in", path("soft"));
    linkSync(path("in"), path("hard"));
    for (const name of ["./in", "soft", "hard"]) {
      expect(run(["-o", name, "in"])).toMatchObject(failedWith("output-is-input"));
    }
    expect(shell("tfstate-upgrade -o in < in")).toMatchObject(failedWith("output-is-input"));
    expect(read("in")).toBe(INPUT);
  });

  it("refuses a state of another lineage, even with --force", () => {
    const other = legacy({}, { lineage: "other" });
    const { run, read } = workspace({ in: INPUT, out: Buffer.from(`\ufeff${other}`) });
    expect(run(["--force", "-o", "out", "in"])).toMatchObject(failedWith("lineage-mismatch"));
    expect(read("out")).toContain(other);
  });

  it("respects a lock, and backs up what it replaces", () => {
    const { run, read, list } = workspace({ in: INPUT, out: "notes", ".out.lock.info": "{}" });
    expect(run(["-o", "out", "in"])).toMatchObject(failedWith("state-locked"));
    expect(run(["--force", "-o", "out", "in"]).status).toBe(0);
    expect([read("out"), read(list().at(-1))]).toEqual([EXPECTED, "notes"]);
  });

  it("writes through a link whose target isn't there yet", () => {
    const { run, read, path } = workspace({ in: INPUT });
    symlinkSync("target", path("out"));
    run(["-o", "out", "in"]);
    expect([lstatSync(path("out")).isSymbolicLink(), read("target")]).toEqual([true, EXPECTED]);
  });

  it("leaves nothing behind after an error, and never replaces a pipe", () => {
    const { run, shell, list } = workspace({ in: INPUT, bad: "{" });
    expect(run(["-o", "out", "bad"])).toMatchObject(failedWith("truncated-json"));
    expect(run(["-o", "missing/out", "in"])).toMatchObject(failedWith("write-failed"));
    expect(shell("mkfifo pipe; tfstate-upgrade -o pipe in")).toMatchObject(failedWith("write-failed"));
    expect(list()).toEqual(["bad", "in", "pipe"]);
  });
});
