// Each shortcut gives what the long way gives.
import fc from "fast-check";
import { expect, it } from "vitest";
import { PLAIN_JSON, SLICE } from "../../src/json/layout.js";
import { Output } from "../../src/json/output.js";
import { readJson } from "../../src/json/read.js";
import { loadableReference } from "../../src/model/address/reference.js";
import { parseTraversal } from "../../src/model/address/traversal.js";
import { createExpander } from "../../src/model/attributes/expand.js";
import { decodeTyped } from "../../src/model/attributes/typed.js";
import {
  branchAt,
  branchUnder,
  hasText,
  textOf,
  withEntries,
  writeFlat,
} from "../../src/model/attributes/flat.js";
import { AttributeView } from "../../src/model/attributes/view.js";
import { gather } from "../../src/util/chunks.js";
import { distinctTexts } from "../../src/util/order.js";
import { awkwardText, runs, textFrom } from "../support/arbitraries.js";

const read = (value, layout) => readJson(Buffer.from(JSON.stringify(value)), layout);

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

it("an object that shares a template is expanded as it is alone", () => {
  const types = {
    text: "string",
    port: "number",
    list: ["list", "string"],
    map: ["map", "string"],
    set: ["set", ["object", { name: "string" }]],
  };
  const text = fc.constantFrom("1", "2", "e\u0301", "74D93920-ED26-11E3-AC10-0800200C9A66");
  const keys = [
    "text",
    "port",
    "list.#",
    "list.0",
    "map.%",
    "map.a",
    "map.b",
    "set.#",
    "set.7.name",
    "set.8.name",
    "x",
  ];
  // Each object differs from the one before it in one entry at most, or in the key of one.
  const step = fc.tuple(fc.constantFrom(...keys), fc.option(text, { nil: undefined }), fc.boolean());
  let shared = 0;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const expand = createExpander();
      let stored = Object.fromEntries(keys.filter((key) => key !== "map.b").map((key) => [key, "1"]));
      let previous;
      for (const [key, value, swapsKeys] of steps) {
        const { "map.a": a, "map.b": b } = stored;
        stored = swapsKeys ? { ...stored, "map.a": b, "map.b": a } : { ...stored, [key]: value };
        const flat = read(stored, SLICE).value;
        const [inTurn, alone] = [expand(flat, types), createExpander()(flat, types)];
        expect([decodeTyped(inTurn.typed), inTurn.losses]).toEqual([decodeTyped(alone.typed), alone.losses]);
        if (inTurn.typed.template === previous) shared++;
        previous = inTurn.typed.template;
      }
    }),
    runs(300),
  );
  expect(shared).toBeGreaterThan(0);
});

it("a search finds where a key is or would be, after any edits", () => {
  const key = textFrom(["a", ".", "/", "é", "\n", "𝒳", "\uffff"], 2);
  const edit = fc.dictionary(key, fc.constantFrom("new", undefined));
  const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  fc.assert(
    fc.property(
      fc.dictionary(key, fc.constant("old")),
      fc.array(edit, { maxLength: 2 }),
      key,
      fc.constantFrom("", ".", "/"),
      (stored, edits, text, suffix) => {
        const flat = edits.reduce(
          (old, one) => withEntries(old, new Map(Object.entries(one))),
          read(stored, SLICE).value,
        );
        const entries = Object.entries(Object.assign({}, stored, ...edits))
          .filter(([, value]) => value !== undefined)
          .sort(([a], [b]) => byBytes(a, b));
        expect(Array.from({ length: flat.size }, (_, at) => [flat.keyAt(at), flat.textAt(at)])).toEqual(
          entries,
        );

        const position = entries.filter(([one]) => byBytes(one, text + suffix) < 0).length;
        expect(flat.search(text, suffix)).toBe(
          entries[position]?.[0] === text + suffix ? position : ~position,
        );

        const written = gather((sink) => {
          const output = new Output(sink);
          writeFlat(output, flat, 0);
          output.flush();
        });
        expect(Object.entries(JSON.parse(written))).toEqual(entries);
      },
    ),
    runs(2000),
  );
});
