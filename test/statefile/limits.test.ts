import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as JSON_LIMITS from "../../src/json/limits.js";
import { LIMITS, MAX_META_BYTES, MAX_MODULES } from "../../src/statefile/limits.js";
import { schemasFile } from "../support/schemas.js";
import {
  convert,
  dependingOn,
  entry,
  legacy,
  legacyModules,
  MODERN,
  moduleAt,
  refuse,
} from "../support/states.js";

const { MAX_CONTAINERS, MAX_SLICED_VALUES, MAX_STRING_BYTES, MAX_VALUES, MAX_VALUES_IN_SLICE } = JSON_LIMITS;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keyed = (count, make) => Object.fromEntries(times(count, make));
const listOf = (count, item) => `[${`${item},`.repeat(count - 1)}${item}]`;
const withModules = (modules) => `{"version":3,"modules":${modules}}`;
const withOutput = (value) => withModules(`[{"path":["root"],"outputs":{"o":{"value":${value}}}}]`);
const withObjects = (objects) =>
  `{"version":4,"resources":[{"mode":"data","type":"a","name":"b","provider":"provider.a","instances":[${objects}]}]}`;
/** An object with this many attribute values. */
const holding = (count, key = 0) => `{"index_key":${key},"attributes":{"a":${listOf(count - 1, 0)}}}`;

/** Puts a string of this many bytes, one of which needs an escape, in the place of `FILL`. */
function filled(text, length) {
  const [before, after] = text.split("FILL");
  return Buffer.concat([Buffer.from(`${before}<`), Buffer.alloc(length - 1, "x"), Buffer.from(after)]);
}

function expectPast(code, limit, input, options = {}) {
  expect(refuse(input, options)).toMatchObject([{ code, message: expect.stringContaining(LIMITS[limit]) }]);
}

describe("an input is refused", () => {
  it.each([
    ["values", () => withOutput(listOf(MAX_VALUES, "null"))],
    [
      "containers",
      () => withModules(`[${"null,".repeat(MAX_CONTAINERS - 7)}{"x":[{"a":0}],"outputs":{"a":0}}]`),
    ],
    ["string", () => filled('{"version":"FILL"}', MAX_STRING_BYTES + 1)],
    ["values-in-slice", () => withObjects(holding(MAX_VALUES_IN_SLICE + 1))],
    [
      "sliced-values",
      () =>
        withObjects(
          times(MAX_SLICED_VALUES / MAX_VALUES_IN_SLICE + 1, (key) => holding(MAX_VALUES_IN_SLICE, key)),
        ),
    ],
    ["meta", () => legacy({ "aws_eip.a": entry({}, {}, { meta: { a: "x".repeat(MAX_META_BYTES) } }) })],
    ["modules", () => legacyModules(times(MAX_MODULES / 10 + 1, (n) => moduleAt([`m${n}`, ..."abcdefghi"])))],
    ["address", () => legacyModules([moduleAt(["m".repeat(65_536)], { "aws_eip.a": entry() })])],
    [
      "addresses",
      () =>
        legacyModules([
          moduleAt(
            ["m".repeat(60_000)],
            keyed(600, (n) => [`aws_eip.a${n}`, {}]),
          ),
        ]),
    ],
  ])("past the limit of %s", (limit, make) => expectPast("input-too-large", limit, make()));

  it("when its data sources take too many steps to see through, and not written with less", () => {
    // Each of the 330 resources reaches the same 330 servers through each of 330 data sources.
    const all = (prefix) => times(330, (n) => `${prefix}${n}`);
    const layer = (prefix, depends_on) =>
      all(prefix).map((address) => [address, { depends_on, primary: {} }]);
    const resources = [
      ...layer("aws_vpc.v", []),
      ...layer("data.aws_ami.d", all("aws_vpc.v")),
      ...layer("aws_eip.e", all("data.aws_ami.d")),
    ];
    expectPast("input-too-large", "dependencySteps", legacy(Object.fromEntries(resources)), MODERN);
  });

  it("but not at the limit", () => {
    expect(convert(withObjects(holding(MAX_VALUES_IN_SLICE))).changed).toBe(false);
  });

  it("with the first of very many faults of shape", () => {
    const errors = refuse(withModules(`[{"path":${listOf(300_000, 0)}}]`));
    expect(errors[0]).toMatchObject({ code: "invalid-field", address: "$.modules[0].path[0]" });
    expect(errors.reduce((count, { omitted = 1 }) => count + omitted, 0)).toBe(10_000);
  });
});

describe("a result that could not be read again is refused", () => {
  const nested = (depth) => withOutput(`${"[".repeat(depth)}1,"a"${"]".repeat(depth)}`);

  it("by its numbers, which lose their exponents", () => {
    expectPast("result-too-large", "bytes", withOutput(listOf(1_800_000, "1e300")), MODERN);
  });

  it("by the attributes that its blocks gain, before they have taken the memory", () => {
    const block = { attributes: keyed(1000, (n) => [`a${n}`, { type: "string" }]) };
    const schemas = schemasFile("acme/widget", {
      widget_box: { blocks: { x: { nesting_mode: "list", block } } },
    });
    const box = entry({ "x.#": "100000", ...keyed(100_000, (n) => [`x.${n}.a0`, ""]) });
    const input = legacy({ "widget_box.a": box, "widget_box.b": box });
    expectPast("result-too-large", "sliced-values", input, { ...MODERN, schemas });
  });

  it("by its nesting, which a type doubles", () => {
    // Only lists of one type are written as such. Each tuple takes two levels.
    const tuples = (depth) => withOutput(`${"[1,".repeat(depth)}"a"${"]".repeat(depth)}`);
    expect(convert(convert(tuples(98)).state).changed).toBe(false);
    expectPast("result-too-large", "nesting", tuples(99));
    expect(convert(convert(nested(194)).state).changed).toBe(false);
  });

  it("by the dependencies that it would list", () => {
    const servers = times(2100, (n) => `aws_instance.r${n}`);
    const resources = {
      ...Object.fromEntries(servers.map((address) => [address, entry()])),
      "data.aws_ami.all": dependingOn(...servers),
      ...keyed(2100, (n) => [`aws_eip.e.${n}`, dependingOn("data.aws_ami.all")]),
    };
    expectPast("result-too-large", "values", legacy(resources), MODERN);
  });

  it("by a string that escapes make longer", () => {
    const input = filled(withObjects('{"attributes_flat":{"a":"FILL"}}'), MAX_STRING_BYTES);
    expectPast("result-too-large", "string", input, { renames: { "data.a.b": "data.a.c" } });
  });

  it("by an address that a rename makes longer", () => {
    const renames = { "aws_eip.a": `aws_eip.${"a".repeat(65_536)}` };
    expectPast("result-too-large", "address", legacy({ "aws_eip.a": entry() }), { renames });
  });
});

it("documents every limit as messages name it", () => {
  const page = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  for (const limit of Object.values(LIMITS)) expect(page).toContain(limit);
});
