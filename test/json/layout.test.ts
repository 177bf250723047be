import { describe, expect, it } from "vitest";
import {
  listOf,
  orAbsent,
  orNull,
  PLAIN_JSON,
  PLAIN_STRING,
  SLICE,
  STRING_SLICE,
  structOf,
} from "../../src/json/layout.js";
import { MAX_CONTAINERS, MAX_SLICED_VALUES, MAX_VALUES } from "../../src/json/limits.js";
import { readJson } from "../../src/json/read.js";

const read = (text, layout) => readJson(Buffer.from(text), layout);
const rows = (shape) => listOf(structOf(shape));

describe("misfits", () => {
  const layout = rows({ name: PLAIN_STRING, tags: orAbsent(listOf(orNull(PLAIN_STRING))) });

  it.each([
    ['[{"name":"a"},{"NAME":"b","tags":["x",null]}]', []],
    ["{}", [[[], "a list"]]],
    [
      "[null,7]",
      [
        [[0], "an object"],
        [[1], "an object"],
      ],
    ],
    ["[{}]", [[[0, "name"], "a string"]]],
    [
      '[{"name":null,"tags":null}]',
      [
        [[0, "name"], "a string"],
        [[0, "tags"], "a list"],
      ],
    ],
    ['[{"name":"a","tags":["x",{"key":1}]}]', [[[0, "tags", 1], "a string"]]],
  ])("in %s", (text, misfits) => {
    expect(read(text, layout).misfits.map(({ path, expected }) => [path, expected])).toEqual(misfits);
  });
});

it("leaves a string undecoded until it is asked for", () => {
  expect(read('"a\\u00e9\\n"', STRING_SLICE).value.text()).toBe("aé\n");
  expect(read("1", STRING_SLICE).misfits).toEqual([{ path: [], expected: "a string" }]);
});

it("refuses a struct that the reader would get wrong", () => {
  const fields = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, PLAIN_JSON]));
  expect(structOf(fields(32)).fields).toHaveLength(32);
  expect(() => structOf(fields(33))).toThrow(/too many/);
  expect(() => structOf({ ID: PLAIN_JSON })).toThrow(/capital/);
});

describe("a field that is spelled as the one before it", () => {
  it("is not read again", () => {
    const [first, second, third] = read(
      '[{"a":["x"]},{"a":["x"]},{"a":["y"]}]',
      rows({ a: PLAIN_JSON }),
    ).value;
    expect(second.a).toBe(first.a);
    expect(third.a).toEqual(["y"]);
  });

  it("may be a longer number", () => {
    const { value } = read('[{"a":1},{"a":12},{"a":12.5},{"a":12.5e1}]', rows({ a: PLAIN_JSON }));
    expect(value.map(({ a }) => a.text)).toEqual(["1", "12", "12.5", "12.5e1"]);
  });

  it("may be cut off", () => {
    expect(read('[{"a":"long enough"},{"a":"long', rows({ a: PLAIN_JSON }))).toMatchObject({
      fault: "syntax",
    });
  });

  it.each([
    ["misfits", '{"a":{"b":1}}'],
    ["duplicates", '{"a":{"b":"x","b":"x"}}'],
    ["unknownFields", '{"a":{"b":"x","c":"x"}}'],
  ])("has %s of its own", (notes, row) => {
    const document = read(`[${row},${row},${row}]`, rows({ a: structOf({ b: PLAIN_STRING }) }));
    expect(document[notes].map(({ path }) => path[0])).toEqual([0, 1, 2]);
  });

  it("is a duplicate within one object", () => {
    const layout = rows({ a: PLAIN_JSON, b: PLAIN_JSON });
    expect(read('[{"a":"x","b":"y"},{"b":"y","a":"x","b":"y"}]', layout).duplicates).toMatchObject([
      { key: "b" },
    ]);
  });

  it("is not taken for a field of another layout", () => {
    const layout = structOf({ one: structOf({ a: PLAIN_JSON }), other: structOf({ a: PLAIN_STRING }) });
    expect(read('{"one":{"a":[]},"other":{"a":[]}}', layout).misfits).toMatchObject([
      { path: ["other", "a"] },
    ]);
  });

  it.each([
    ["values", PLAIN_JSON, MAX_VALUES, (count) => `[${Array(count).fill("null")}]`],
    ["containers", PLAIN_JSON, MAX_CONTAINERS, (count) => `[${Array(count).fill("[0]")}]`],
    ["sliced-values", SLICE, MAX_SLICED_VALUES, (count) => `{"a":[${Array(count).fill(0)}]}`],
  ])("counts towards the limit of %s", (fault, a, limit, holding) => {
    const repeated = (times) => read(`[${Array(times).fill(`{"a":${holding(limit / 100)}}`)}]`, rows({ a }));
    expect(repeated(99).misfits).toEqual([]);
    expect(repeated(100)).toMatchObject({ fault });
  });
});
