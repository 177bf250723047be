import { rmSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";
import { convert, entry, format4, legacy, MODERN } from "../support/states.js";

const OLD = legacy({ "aws_eip.a": entry() });
const CURRENT = format4([]);
const statuses = ({ stdout }) => JSON.parse(stdout).files.map(({ path, status }) => `${status} ${path}`);

describe("a search", () => {
  it("finds states and workspaces in path order, and leaves out what is no state", () => {
    const ignored = [
      ".terraform/terraform.tfstate",
      ".terragrunt-cache/x/a.tfstate",
      "b/.git/a.tfstate",
      "node_modules/a.tfstate",
      "a.tfstate.backup",
      "a.tfstate.1700000000.backup",
    ];
    const { run, path } = workspace({
      ...Object.fromEntries(ignored.map((name) => [name, OLD])),
      "b/terraform.tfstate.d/blue/terraform.tfstate": OLD,
      ".hidden/a.tfstate": CURRENT,
      "bad.tfstate": "{",
      "empty.tfstate": "",
      "pointer.tfstate": fixture("backend-pointer").input,
    });
    symlinkSync("b", path("folder.tfstate"));
    symlinkSync("a.tfstate.backup", path("link.tfstate"));
    expect(statuses(run(["--check", "--report", "json", ".", "b"]))).toEqual([
      "current .hidden/a.tfstate",
      "outdated b/terraform.tfstate.d/blue/terraform.tfstate",
      "failed bad.tfstate",
      "skipped empty.tfstate",
      "outdated link.tfstate",
      "skipped pointer.tfstate",
    ]);
    expect(
      statuses(run(["--check", "--report", "json", "pointer.tfstate", "empty.tfstate", "missing"])),
    ).toEqual(["failed empty.tfstate", "failed missing", "failed pointer.tfstate"]);
  });

  it("says aloud when it finds nothing", () => {
    const { run } = workspace();
    expect(run(["--check", "--quiet", "."])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("no-states-found"),
    });
    expect(run(["--check", "--strict", "."]).status).toBe(1);
  });
});

it("checks standard input, and writes no state", () => {
  const { run } = workspace();
  expect(run(["--check"], OLD)).toMatchObject({
    status: 2,
    stdout:
      "outdated - (format 3 to 4, 1 object)\n1 file: 1 outdated\nNext: run the same command without --check.\n",
  });
  expect([run(["--check", "-"], CURRENT).status, run(["--check"], "{").status]).toEqual([0, 1]);
});

describe("options over many states", () => {
  const files = { "a.tfstate": OLD, "b.tfstate": legacy({ "aws_eip.1st": entry() }) };

  it("need a rename to match only somewhere", () => {
    const { run, read } = workspace(files);
    for (let time = 0; time < 2; time++) {
      expect(run(["--write", "--rename", "aws_eip.1st=aws_eip.first", "."]).status).toBe(0);
    }
    expect([JSON.parse(read("a.tfstate")).serial, JSON.parse(read("b.tfstate")).serial]).toEqual([7, 8]);
  });

  it("write nothing if a rename matches nowhere", () => {
    const { run, read, list } = workspace(files);
    expect(run(["--write", "--rename", "aws_eip.2nd=aws_eip.second", "."])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("unmatched-option"),
    });
    expect([read("a.tfstate"), list()]).toEqual([OLD, Object.keys(files)]);
  });

  it("don't fail on a provider that no state needs", () => {
    const args = [
      "--check",
      "--strict",
      "--target",
      "1.x",
      "--provider-source",
      "widget=acme/widget",
      "--provider-version",
      "widget=1.0.0",
      ".",
    ];
    expect(workspace({ "a.tfstate": CURRENT }).run(args).status).toBe(0);
  });
});

it("takes 500 states from a failing check to a clean one, with an exact backup of each changed file", () => {
  const kinds = Array.from(
    { length: 500 },
    (_, number) => ["damaged", "locked", "current"][number % 50] ?? "old",
  );
  const name = (number) => `team-${number}/terraform.tfstate`;
  const original = (number) =>
    ({ damaged: OLD.slice(0, 99), current: CURRENT })[kinds[number]] ??
    legacy({ "aws_eip.a": entry({ id: `eip-${number}` }) });
  const locks = kinds.flatMap((kind, number) =>
    kind === "locked" ? `team-${number}/.terraform.tfstate.lock.info` : [],
  );
  const { run, read, list, path } = workspace(
    Object.fromEntries([
      ...kinds.map((_, number) => [name(number), original(number)]),
      ...locks.map((lock) => [lock, "{}"]),
    ]),
  );
  const totals = (mode) => {
    const { status, stdout } = run([mode, "--target", "1.x", "."]);
    return [status, /^\d+ files: .*/m.exec(stdout)[0]];
  };

  expect(totals("--check")).toEqual([1, "500 files: 480 outdated, 10 current, 10 failed"]);
  expect(totals("--write")).toEqual([1, "500 files: 470 upgraded, 10 current, 20 failed"]);
  for (const gone of [
    ...locks,
    ...kinds.flatMap((kind, number) => (kind === "damaged" ? name(number) : [])),
  ]) {
    rmSync(path(gone));
  }
  expect(totals("--check")).toEqual([2, "490 files: 10 outdated, 480 current"]);
  expect(totals("--write")).toEqual([0, "490 files: 10 upgraded, 480 current"]);
  expect(totals("--check")).toEqual([0, "490 files: 490 current"]);

  const files = list();
  kinds.forEach((kind, number) => {
    const backups = files.filter((file) => file.startsWith(`${name(number)}.`)).map(read);
    expect(backups).toEqual(kind === "old" || kind === "locked" ? [original(number)] : []);
    if (kind !== "damaged") expect(read(name(number))).toBe(convert(original(number), MODERN).text);
  });
});
