import { chmodSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";
import { convert, entry, format4, legacy, MODERN, resource4, sourced } from "../support/states.js";
import { runHere } from "./here.js";

const eip = (id, header = {}) => legacy({ "aws_eip.a": entry({ id }) }, header);
const modern = (attributes, header) =>
  format4([resource4("aws_eip.a", sourced("aws"), { attributes })], {
    terraform_version: "1.5.0",
    ...header,
  });
const marked = (mark, header = {}) =>
  format4([resource4("aws_eip.a", sourced("aws"), { attributes_flat: { id: "1" }, ...mark })], header);
const UNNAMED = { lineage: undefined };

describe("--output refuses to replace", () => {
  it.each([
    ["a newer state", eip("1"), eip("1", { serial: 50 }), "output-is-newer"],
    ["the next apply of 0.11", eip("1"), eip("2", { serial: 8 }), "output-is-newer"],
    ["another apply from the same serial", eip("1"), eip("2"), "output-is-newer"],
    ["a destroy", eip("1"), legacy({}, { serial: 8 }), "output-is-newer"],
    [
      "our result once Terraform has written it",
      eip("1"),
      convert(eip("1"), MODERN).text.replace("0.13.0", "1.5.0"),
      "output-is-newer",
    ],
    [
      "an update in place",
      modern({ id: "1", size: 1 }),
      modern({ id: "1", size: 2 }, { serial: 8 }),
      "output-is-newer",
    ],
    ["an untaint", marked({ status: "tainted" }), marked({}, { serial: 8 }), "output-is-newer"],
    ["a newer state that is cut short", eip("1"), eip("1", { serial: 50 }).slice(0, -20), "output-is-newer"],
    ["an unrelated state with no lineage", eip("1"), eip("2", UNNAMED), "lineage-mismatch"],
    [
      "the same when neither has one",
      eip("1", UNNAMED),
      eip("2", { ...UNNAMED, serial: 1 }),
      "lineage-mismatch",
    ],
  ])("%s", async (_, input, there, code) => {
    const { path, read, list } = workspace({ in: input, out: there });
    expect((await runHere(["--force", "-o", path("out"), path("in")])).errors).toEqual([code]);
    expect([read("out"), list()]).toEqual([there, ["in", "out"]]);
  });
});

it.each([
  ["an older state", eip("0", { serial: 6 })],
  ["a copy of the input", eip("1")],
])("--output replaces %s, after a backup", async (_, there) => {
  const { path, read } = workspace({ in: eip("1"), out: there });
  const { files } = await runHere(["-o", path("out"), path("in")]);
  expect([read("out"), readFileSync(files[0].backup, "utf8")]).toEqual([convert(eip("1")).text, there]);
});

it.each([
  ["other bytes", eip("1")],
  ["the result already", convert(eip("1")).text],
])("--output leaves a file that held %s to its owner alone", async (_, there) => {
  const { path } = workspace({ in: eip("1"), out: there });
  chmodSync(path("out"), 0o644);
  await runHere(["-o", path("out"), path("in")]);
  expect(statSync(path("out")).mode & 0o777).toBe(0o600);
});

it.each([
  ["a lineage", eip("1")],
  ["no lineage", eip("1", UNNAMED)],
  ["an object that a rule adds", fixture("google-project-app-engine").input],
])("--output runs again with other options onto its result, for a state with %s", async (_, input) => {
  const { path } = workspace({ in: input });
  const rename = input.includes("aws_eip") ? ["--rename", "aws_eip.a=aws_eip.b"] : [];
  for (const args of [["--target", "1.x"], rename, ["--target", "1.x", ...rename], []]) {
    expect(await runHere([...args, "-o", path("out"), path("in")]), args.join(" ")).toMatchObject({
      status: 0,
    });
  }
});
