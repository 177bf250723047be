import { expect, it } from "vitest";
import { convert, entry, legacy, legacyModules, moduleAt } from "../support/states.js";

it.each([1, 159, 160, 161, 131_071, 131_072, 131_073, 400_000])(
  "writes values of %i bytes across chunks",
  (length) => {
    const attributes = Object.fromEntries(
      Array.from({ length: Math.ceil(300_000 / (length + 20)) }, (_, index) => [
        `k${index}`,
        (index % 3 ? "x" : "<").repeat(length),
      ]),
    );
    expect(convert(legacy({ "aws_eip.a": entry(attributes) })).object("aws_eip.a").attributes_flat).toEqual({
      id: "1",
      ...attributes,
    });
  },
);

it("writes a value nested as deeply as the limit allows", () => {
  const value = JSON.parse(`${"[".repeat(190)}1,"a"${"]".repeat(190)}`);
  const { json, text } = convert(
    JSON.stringify({ version: 3, modules: [{ path: ["root"], outputs: { deep: { value } } }] }),
  );
  expect(json.outputs.deep.value).toEqual(value);
  expect(text).toBe(`${JSON.stringify(json, null, 2)}\n`);
});

it.each([
  ["\u2028", "\\u2028"],
  ["\u2029", "\\u2029"],
  ["<>&", "\\u003c\\u003e\\u0026"],
  ["\b\f", "\\u0008\\u000c"],
  ["\u2027\u202a", "\u2027\u202a"],
])("escapes %j as Go does, in attributes and in outputs", (text, written) => {
  const module = moduleAt([], { "aws_eip.a": entry({ [text]: "", a: text }) }, { o: { value: text } });
  expect(convert(legacyModules([module])).text.split(`"${written}"`)).toHaveLength(4);
});

it("writes the digits of an escape in lower case", () => {
  const input = legacy({ "aws_eip.a": entry({ a: "<" }) }).replace("<", "\\u003C");
  expect(convert(input).text).toContain('"a": "\\u003c"');
});
