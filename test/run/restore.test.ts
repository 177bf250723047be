import { appendFileSync, chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";
import { convert, entry, format4, legacy, legacyModules, MODERN, moduleAt } from "../support/states.js";
import { runHere } from "./here.js";

const stateOf = (id) =>
  legacyModules([
    moduleAt(
      [],
      {
        "null_resource.1st": entry({ id, "triggers.%": "1", "triggers.a": "typed" }),
        "aws_eip.b": entry({ id: "eip", vpc: "flat" }),
      },
      { address: { value: "output" } },
    ),
  ]);
const OLD = stateOf("first");
const TO_1X = ["--target", "1.x", "--fix-names", "--write"];

it("puts back each state's own bytes and mode, keeps what it replaces, and does nothing the second time", async () => {
  const names = ["terraform.tfstate", "terraform.tfstate.d/blue/terraform.tfstate"];
  const originals = [OLD, `\ufeff${stateOf("second")}`];
  const { folder, path, read } = workspace({
    [names[0]]: originals[0],
    [names[1]]: originals[1],
    "z.tfstate": format4([]),
  });
  chmodSync(path(names[0]), 0o640);
  await runHere([...TO_1X, folder]);
  const upgraded = names.map(read);

  const { status, statuses, files } = await runHere(["--restore", folder]);
  expect([status, statuses, names.map(read)]).toEqual([0, ["restored", "restored", "skipped"], originals]);
  expect(files[0]).toMatchObject({ before: { format: 4 }, after: { format: 3, objects: 2 } });
  expect(files.slice(0, 2).map(({ backup }) => readFileSync(backup, "utf8"))).toEqual(upgraded);
  expect(statSync(path(names[0])).mode & 0o777).toBe(0o640);
  expect((await runHere(["--restore", folder])).statuses).toEqual(["current", "current", "skipped"]);
});

it("undoes the last of several upgrades, even if the clock has gone back between them", async () => {
  const { path, read } = workspace({ s: OLD });
  vi.setSystemTime(Date.now() + 3_600_000);
  await runHere(["--fix-names", "--write", path("s")]).finally(vi.useRealTimers);
  const between = read("s");
  await runHere([...TO_1X, path("s")]);
  await runHere(["--restore", path("s")]);
  expect(read("s")).toBe(between);
});

it("refuses after any change to the state, however small, and after any to the backup", async () => {
  const { path, read } = workspace({ s: OLD });
  const { backup } = (await runHere([...TO_1X, path("s")])).files[0];
  const upgraded = read("s");
  for (const [edited, cause] of [
    [`${upgraded}\n`, "not those that the upgrade wrote"],
    [upgraded.replace('"serial": 8', '"serial": 9'), "its serial is 9, and was 7"],
  ]) {
    writeFileSync(path("s"), edited);
    // `terraform state rm` leaves the bytes that it replaces under a name like ours.
    writeFileSync(path("s.9999999999.backup"), upgraded);
    expect(await runHere(["--restore", "--force", path("s")])).toMatchObject({
      errors: ["written-since"],
      said: expect.stringContaining(cause),
    });
    expect(read("s")).toBe(edited);
  }
  writeFileSync(path("s"), upgraded);
  appendFileSync(backup, " ");
  expect((await runHere(["--restore", path("s")])).errors).toEqual(["backup-changed"]);
});

it("fails when there is nothing to undo, and respects a lock", async () => {
  const { folder, path } = workspace({ "s.tfstate": OLD, "s.tfstate.1700000000.backup": legacy() });
  for (const given of [folder, path("s.tfstate")]) {
    expect(await runHere(["--restore", given])).toMatchObject({ status: 1, errors: ["no-backup"] });
  }
  await runHere([...TO_1X, folder]);
  writeFileSync(path(".s.tfstate.lock.info"), "{}");
  expect((await runHere(["--restore", folder])).errors).toEqual(["state-locked"]);
});

describe("a backup with no receipt, as release 0.1.0 left it,", () => {
  async function restore(backup, state, mode = 0o600) {
    const { path } = workspace({ s: state, "s.1700000000.backup": backup });
    chmodSync(path("s.1700000000.backup"), mode);
    const outcome = await runHere(["--restore", path("s")]);
    expect(readFileSync(path("s"))).toEqual(Buffer.from(outcome.status === 0 ? backup : state));
    return outcome;
  }
  const renames = { "null_resource.1st": "null_resource.first", "output.address": "output.where" };
  const HALF = convert(OLD, { renames }).text;
  const UPGRADED = convert(OLD, { ...MODERN, renames }).text;

  it.each([
    ["renames", OLD, HALF],
    ["renames at 1.x", OLD, UPGRADED],
    ["a format 4 input", HALF, convert(HALF, MODERN).text],
    ...["google-project-app-engine", "google-template-image"].map((name) => [
      `that release's rules on ${name}`,
      fixture(name).input,
      readFileSync(new URL(`written-by-0.1.0/${name}.tfstate`, import.meta.url)),
    ]),
  ])("is put back after %s", async (_, backup, state) => {
    expect((await restore(backup, state)).statuses).toEqual(["restored"]);
  });

  const edited = (edit) => {
    const state = JSON.parse(UPGRADED);
    edit(state, ...state.resources.map(({ instances }) => instances));
    return JSON.stringify(state);
  };
  it.each([
    ["a higher serial", (state) => state.serial++],
    ["Terraform's stamp", (state) => (state.terraform_version = "1.5.0")],
    ["another lineage", (state) => (state.lineage = "other")],
    ["another output", (state) => (state.outputs.where.value = "other")],
    ["an object less", (state) => state.resources.pop()],
    ["an object more", (_, flat) => flat.push({ ...flat[0], index_key: 1, attributes_flat: { id: "new" } })],
    ["a flat attribute changed", (_, [flat]) => (flat.attributes_flat.vpc = "other")],
    ["a flat attribute removed", (_, [flat]) => delete flat.attributes_flat.vpc],
    ["a typed ID changed", (_, __, [typed]) => (typed.attributes.id = "eip")],
    ["a typed attribute changed", (_, __, [typed]) => (typed.attributes.triggers.a = "other")],
    ["an object deposed", (_, [flat]) => (flat.deposed = "00000001")],
    ["a taint", (_, __, [typed]) => (typed.status = "tainted")],
  ])("is refused for a state with %s", async (_, edit) => {
    expect((await restore(OLD, edited(edit))).errors).toEqual(["written-since"]);
  });

  it("is told from one that `terraform state mv` left", async () => {
    const moved = convert(HALF, { renames: { "aws_eip.b": "aws_eip.c" } }).text;
    expect((await restore(HALF, moved, 0o644)).said).toContain("`terraform state`");
    expect((await restore(HALF, moved, 0o600)).statuses).toEqual(["restored"]);
  });
});
