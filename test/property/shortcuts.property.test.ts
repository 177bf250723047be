// Each shortcut gives what the long way gives.
import fc from "fast-check";
import { expect, it } from "vitest";
import { PLAIN_JSON, SLICE } from "../../src/json/layout.js";
import { readJson } from "../../src/json/read.js";
import { loadableReference } from "../../src/model/address/reference.js";
import { parseTraversal } from "../../src/model/address/traversal.js";
import { branchAt, branchUnder, hasText, textOf, withEntries } from "../../src/model/attributes/flat.js";
import { AttributeView } from "../../src/model/attributes/view.js";
import { layoutOf } from "../../src/statefile/schema.js";
import { fits } from "../../src/statefile/shape.js";
import { stateV1 } from "../../src/statefile/v1/schema.js";
import { stateV2 } from "../../src/statefile/v2/schema.js";
import { stateV4 } from "../../src/statefile/v4/schema.js";
import { distinctTexts } from "../../src/util/order.js";
import { awkwardText, runs, textFrom } from "../support/arbitraries.js";

const read = (value, layout) => readJson(Buffer.from(JSON.stringify(value)), layout);

const WORDS = ["", "a", "0.11.14", "managed", "tainted", "list", "00000001", "YQ=="];
const SAMPLES = [undefined, null, true, 0, -1, 1.5, [], [null], ["a"], [1], [{}], {}, { a: 1 }, ...WORDS];

/** A value with every field of the layout. */
function filled(layout) {
  const { kind, item, fields } = layout;
  if (kind === "struct") return Object.fromEntries(fields.map((field) => [field.name, filled(field.layout)]));
  if (item) return kind === "list" ? [filled(item)] : { key: filled(item) };
  return SAMPLES.slice(2).find((sample) => read(sample, layout).isInShape);
}

/** The value with each sample in each place in turn. */
function* variants(value) {
  yield* SAMPLES;
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    for (const variant of variants(member)) {
      yield Array.isArray(value) ? value.with(Number(key), variant) : { ...value, [key]: variant };
    }
  }
}

it.each(Object.entries({ stateV1, stateV2, stateV4 }))(
  "the reader finds a value in shape exactly where zod does: %s",
  (_, schema) => {
    const layout = layoutOf(schema);
    const whole = filled(layout);
    expect(fits(schema, read(whole, layout).value)).toBe(true);
    const verdicts = [...variants(whole)].slice(1).map((variant) => {
      const { value, isInShape } = read(variant, layout);
      expect(isInShape, JSON.stringify(variant)).toBe(fits(schema, value));
      return isInShape;
    });
    expect(new Set(verdicts).size).toBe(2);
  },
);

it("remembered strings are never taken for one another", () => {
  // A longer document has more slots.
  const texts = fc.array(textFrom(["a", "b", '"', "é", "aaaa"], 8), { minLength: 200, maxLength: 300 });
  fc.assert(
    fc.property(texts, fc.constantFrom("", " ".repeat(9000)), (list, padding) => {
      expect(readJson(Buffer.from(JSON.stringify(list) + padding), PLAIN_JSON).value).toEqual(list);
    }),
    runs(100),
  );
});

it("a plain address is parsed as it is with a space after it", () => {
  const words = ["data", "module", "var", "self", "a_b", "a", "_", "1", "-", ".", ".", "."];
  fc.assert(
    fc.property(textFrom(words, 7), (text) => {
      expect(parseTraversal(text)).toEqual(parseTraversal(`${text} `));
      expect(loadableReference(text)).toBe(loadableReference(`${text} `));
    }),
    runs(5000),
  );
});

it("texts are sorted by their UTF-8 bytes, and kept once", () => {
  const text = fc.oneof(awkwardText, textFrom(["a", "\uffff", "\u{10000}"], 2));
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      const expected = [...new Set(texts)].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      expect(distinctTexts(texts)).toEqual(expected);
    }),
    runs(500),
  );
});

it("flat attributes tell what they have without decoding it", () => {
  const key = textFrom(["a", ".", "-", "/", ".#", ".%", ".0"], 2).map((rest) => `a${rest}`);
  const entries = fc.dictionary(key, fc.constantFrom("", "1", "74D93920-ED26-11E3-AC10-0800200C9A66"));
  fc.assert(
    fc.property(entries, entries, key, (stored, changes, path) => {
      const slice = read(stored, SLICE).value;
      for (const flat of [slice, withEntries(slice, new Map(Object.entries(changes)))]) {
        const view = AttributeView.of({ flat, typed: undefined });
        expect(view.has(path)).toBe(view.get(path) !== null);
        expect(hasText(flat, path)).toBe(Boolean(textOf(flat, path)));
        const under = branchUnder(flat, path);
        if (under.start < under.end) expect(branchAt(flat, path)).toEqual(under);
        else expect(branchAt(flat, path)?.isLeaf).toBe(textOf(flat, path) === undefined ? undefined : true);
      }
    }),
    runs(2000),
  );
});
