import { describe, expect, it } from "vitest";
import { accept } from "../../src/diagnostics/allowances.js";
import { MOST_OF_ONE_CODE } from "../../src/upgrade/journal.js";
import { upgrade } from "../../src/index.js";
import { createFinder } from "../../src/upgrade/passes/rules/finder.js";
import { fixture } from "../support/fixtures.js";
import {
  convert,
  dependingOn,
  entry,
  format4,
  legacy,
  MODERN,
  refusalCodes,
  resource4,
  sourced,
} from "../support/states.js";

describe("changes", () => {
  it("list what was done, in order and without a value", () => {
    const input = legacy({
      "local_file.1": entry({ content: "secret", gone: "secret too" }, { depends_on: ["null_resource.b"] }),
      "null_resource.b": entry(),
    });
    const { changes } = convert(input, { ...MODERN, fixNames: true, providerVersions: { null: "3.2.0" } });
    expect(changes).toMatchObject([
      { kind: "converted", fromFormat: 3 },
      { kind: "renamed", from: "local_file.1", to: "local_file._1" },
      { kind: "source-added", provider: "local", origin: "built-in", version: null },
      { kind: "source-added", provider: "null", version: "3.2.0" },
      { kind: "rule", id: "local-file-permissions", address: "local_file._1" },
      { kind: "dependencies-recorded", count: 1 },
      { kind: "attributes-dropped", names: ["gone"] },
      { kind: "typed", type: "local_file", count: 1 },
      { kind: "typed", type: "null_resource", count: 1 },
    ]);
    expect(JSON.stringify(changes)).not.toContain("secret");
  });

  const half = (resource, instance) =>
    format4([
      {
        ...resource4("aws_thing.a", sourced("aws"), { attributes_flat: { id: "1" }, ...instance }),
        ...resource,
      },
    ]);

  it.each([
    ["0.12", legacy({ "aws_eip.a": dependingOn("x") }), {}, 7],
    [
      "0.12",
      legacy({
        "aws_eip.a.0": entry({}, { provider: "aws.a" }),
        "aws_eip.a.1": entry({}, { provider: "aws.b" }),
      }),
      { useProviders: { "aws_eip.a": "provider.aws.a" } },
      8,
    ],
    ["1.x", legacy(), {}, 8],
    ["1.x", half(), {}, 7],
    ["1.x", `\ufeff${half()}`, {}, 7],
    ["1.x", half({ each: "list" }), {}, 8],
    ["1.x", half({}, { depends_on: ["a.b"] }), {}, 8],
    ["1.x", half({}, { dependencies: ["module.a"] }), {}, 8],
  ])("decide the serial at %s (%#)", (target, input, options, serial) => {
    expect(convert(input, { target, ...options }).json.serial).toBe(serial);
  });
});

describe("a state without a lineage", () => {
  const lineageOf = (input, options) => convert(input, { ...MODERN, ...options }).json.lineage;
  const unmarked = (attributes) =>
    legacy({ "aws_eip.a": entry(attributes), "aws_eip.b": entry({ id: "2" }) }, { lineage: undefined });

  it("gets one at 1.x only, and keeps it", () => {
    expect(convert(unmarked()).json.lineage).toBe("");
    const first = convert(unmarked(), MODERN);
    expect(first.json.lineage).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
    expect(convert(first.state, MODERN).changed).toBe(false);
  });

  it("gets the same one however it is saved, renamed or converted, and another for other objects", () => {
    const lineage = lineageOf(unmarked());
    expect(lineageOf(JSON.stringify(JSON.parse(unmarked())))).toBe(lineage);
    expect(lineageOf(convert(unmarked(), { renames: { "aws_eip.a": "aws_eip.z" } }).state)).toBe(lineage);
    expect(lineageOf(unmarked({ arn: "other" }))).not.toBe(lineage);
  });

  it("gets the same one whatever the order of its typed attributes' keys", () => {
    const typed = (attributes) =>
      lineageOf(format4([resource4("aws_thing.a", "provider.aws", { attributes })], { lineage: "" }));
    expect(typed({ b: [{ d: 1, c: 2 }], a: 1 })).toBe(typed({ a: 1, b: [{ c: 2, d: 1 }] }));
    expect(typed({ a: 1 })).not.toBe(typed({ a: 2 }));
  });
});

describe("allow", () => {
  const input = legacy({ "aws_eip.a": dependingOn("x"), "aws_eip.ab": dependingOn("x") });
  const strictly = (...allow) => ({ strict: true, allow });

  it("accepts a warning everywhere or at one address, and lists it", () => {
    expect(convert(input, strictly("dependency-dropped")).diagnostics).toMatchObject([
      { accepted: true },
      { accepted: true },
    ]);
    expect(refusalCodes(input, strictly("dependency-dropped:aws_eip.a"))).toEqual(["strict-warnings"]);
    expect(refusalCodes(input, strictly("null-entry"))).toEqual(["strict-warnings"]);
    expect(convert(input, strictly("dependency-dropped:aws_eip.a", "dependency-dropped:aws_eip.ab")).ok).toBe(
      true,
    );
  });

  it("takes a resource for all its instances", () => {
    const tables = legacy({ "google_bigtable_instance.a.0": entry({ cluster_id: "c" }) });
    expect(
      convert(tables, { ...MODERN, ...strictly("rule-cannot-repair:google_bigtable_instance.a") }).ok,
    ).toBe(true);
  });

  it.each(["duplicate-instance", "strict-warnings", "no-such-code", "constructor", "null-entry:"])(
    "refuses %s",
    (text) => {
      expect(refusalCodes(input, strictly(text))).toEqual(["invalid-option"]);
    },
  );
});

it("caps the diagnostics of one code, and counts the rest", () => {
  const names = Array.from({ length: MOST_OF_ONE_CODE + 5 }, (_, number) => `x${number}`);
  const { diagnostics } = upgrade(legacy({ "aws_eip.a": dependingOn(...names) }));
  expect(diagnostics).toHaveLength(MOST_OF_ONE_CODE + 1);
  expect(diagnostics.at(-1)).toMatchObject({ code: "dependency-dropped", severity: "warning", omitted: 5 });
});

it("names no flag to a caller of the library", () => {
  const texts = [
    "digit-module-name",
    "provider-differs-per-instance",
    "third-party-providers",
    "newer-schema-version",
    "alias-interpolation",
    "example",
  ].flatMap((name) => {
    const { diagnostics, todo } = upgrade(fixture(name).input, { ...MODERN, strict: true });
    return JSON.stringify([diagnostics, todo]);
  });
  expect(texts.filter((text) => / --[a-z]/.test(text))).toEqual([]);
});

it("says which release can read a repair only while the version is assumed", () => {
  const needs = (options) =>
    convert(legacy({ "random_string.a": entry() }), { ...MODERN, ...options }).changes.find(
      ({ kind }) => kind === "rule",
    ).needsRelease;
  expect([needs(), needs({ providerVersions: { random: "3.9.0" } })]).toEqual(["3.4.0", undefined]);
});

it("accepts no error that could lose an object, whatever the allowance", () => {
  const { diagnostics } = upgrade(legacy({ "aws_eip.a.0": entry(), "aws_eip.a.00": entry() }));
  expect(accept(diagnostics, [{ code: "duplicate-instance" }])).toMatchObject([
    { code: "duplicate-instance", severity: "error" },
  ]);
});

it("lets a rule find another object only where the text names one", () => {
  const vaults = ["a", "A", "b", "c"].map((id, at) => ({
    typed: new Map([
      ["id", id],
      ["name", at < 2 ? "same" : "twice"],
    ]),
  }));
  const find = createFinder([{ type: "vault", instances: vaults }]);
  expect(["SAME", "twice", "none", ""].map((name) => find("vault", "name", name)?.text("id"))).toEqual([
    "a",
    undefined,
    undefined,
    undefined,
  ]);
});

it("drops an entry that both lists of dependencies have with one warning", () => {
  const lists = { attributes: { id: "x" }, depends_on: ["a_b.1x"], dependencies: ["a_b.1x"] };
  const input = format4([resource4("null_resource.a", "provider.null", lists)]);
  expect(convert(input, MODERN).warnings).toEqual(["dependency-dropped"]);
});
