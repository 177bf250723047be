import fc from "fast-check";
import { expect, it } from "vitest";
import { PLAIN_JSON, SLICE } from "../../src/json/layout.js";
import { readJson } from "../../src/json/read.js";
import { JsonError } from "../../src/json/scanner.js";
import { JsonNumber } from "../../src/json/value.js";
import { awkwardText, randomSource, respell, runs, textFrom } from "../support/arbitraries.js";

function plain(value) {
  if (value instanceof JsonNumber) return Number(value.text);
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, item]) => [key, plain(item)]));
  return Array.isArray(value) ? value.map(plain) : value;
}

function agreesWithJsonParse(text) {
  const bytes = Buffer.from(text);
  const [built, sliced] = [readJson(bytes, PLAIN_JSON), readJson(bytes, SLICE)];
  expect(sliced instanceof JsonError && sliced.offset).toBe(built instanceof JsonError && built.offset);
  let expected;
  try {
    expected = JSON.parse(bytes.toString());
  } catch {
    expect(built).toBeInstanceOf(JsonError);
    return;
  }
  if (built instanceof JsonError) {
    // Half a surrogate pair is the one thing that only we refuse.
    expect(built.fault).toBe("lone-surrogate");
    expect(bytes.toString("latin1", built.offset, built.offset + 4)).toMatch(/^\\ud[89a-f]/i);
    return;
  }
  expect(JSON.stringify(plain(built.value))).toBe(JSON.stringify(expected));
  expect(sliced.duplicates.length).toBe(built.duplicates.length);
}

const PIECES = [
  ...'{}[]:,"\\ \n\t-+.eE019ux/é\u0000\u001f',
  "true",
  "false",
  "null",
  '"a"',
  '"a":',
  "\\u00e9",
  "\\ud83d",
  "\\ude00",
  "\\n",
  "    ",
];
const document = fc
  .tuple(fc.jsonValue({ maxDepth: 4 }), randomSource)
  .map(([value, source]) => respell(value, source()));

it("reads valid documents as JSON.parse does", () => {
  fc.assert(fc.property(document, agreesWithJsonParse), runs(1000));
});

it("agrees with JSON.parse on a soup of tokens", () => {
  const soup = fc.tuple(fc.constantFrom("%", "[%]", '"%"', '{"a":%}'), textFrom(PIECES, 7));
  fc.assert(
    fc.property(soup, ([frame, text]) => agreesWithJsonParse(frame.replace("%", () => text))),
    runs(8000),
  );
});

it("agrees with JSON.parse on damaged documents", () => {
  const damaged = fc
    .tuple(document, fc.nat(), fc.nat(2), textFrom(PIECES, 2))
    .map(([text, at, removed, inserted]) => {
      const position = at % (text.length + 1);
      return text.slice(0, position) + inserted + text.slice(position + removed);
    });
  fc.assert(fc.property(damaged, agreesWithJsonParse), runs(3000));
});

it("indexes a slice in the order of UTF-8 bytes, and finds every repeated key", () => {
  fc.assert(
    fc.property(fc.array(awkwardText, { maxLength: 12 }), randomSource, (keys, source) => {
      const random = source();
      const { value, duplicates } = readJson(
        Buffer.from(`{${keys.map((key) => `${respell(key, random)}:""`).join()}}`),
        SLICE,
      );
      const expected = keys.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      expect(keys.map((_, position) => value.keyAt(position))).toEqual(expected);
      expect(duplicates.length).toBe(keys.length - new Set(keys).size);
    }),
    runs(1000),
  );
});
