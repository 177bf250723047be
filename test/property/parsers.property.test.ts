import fc from "fast-check";
import { expect, it } from "vitest";
import { findComponents } from "../../src/upgrade/passes/dependencies/graph.js";
import { SeeThrough } from "../../src/upgrade/passes/dependencies/see-through.js";
import { parseLockFile } from "../../src/providers/lock-file.js";
import { formatName, parseName } from "../../src/model/names/name.js";
import { printable } from "../../src/util/text.js";
import { awkwardText, runs, textFrom } from "../support/arbitraries.js";

it("parses every name that it formats", () => {
  const part = fc.oneof(
    awkwardText,
    textFrom([..."=$'{}.\""]),
    fc.constantFrom("module", "data", "provider", "output", "##[x]"),
  );
  const parts = (minLength, maxLength = minLength) => fc.array(part, { minLength, maxLength });
  const name = fc.oneof(
    fc.record({ kind: fc.constant("module"), modules: parts(0, 2), parts: parts(1) }),
    fc.record({ kind: fc.constantFrom("resource", "data"), modules: parts(0, 2), parts: parts(2) }),
    fc.record({ kind: fc.constant("provider"), modules: parts(0, 2), parts: parts(1, 2) }),
    fc.record({ kind: fc.constant("output"), modules: fc.constant([]), parts: parts(1) }),
  );
  fc.assert(
    fc.property(name, (original) => {
      const text = formatName(original);
      expect(parseName(text)).toEqual({ ...original });
      expect(text).toBe(printable(text));
      expect(text).not.toContain("=");
    }),
    runs(2000),
  );
});

it("reads a lock file through any comments and spacing", () => {
  const gap = textFrom([" ", "\r\n", "\t", '# provider "a/b" {\n', "// }\n", '/* version = "0" */'], 3);
  const block = fc.tuple(
    fc.constantFrom("a/one", "b/two", "c/three"),
    fc.constantFrom("1.0.0", "2.3.4-beta.1"),
    gap,
  );
  fc.assert(
    fc.property(fc.uniqueArray(block, { selector: ([source]) => source }), (blocks) => {
      const text = blocks.map(([source, version, space]) =>
        [
          "provider",
          `"example.com/${source}"`,
          "{",
          'constraints = "#1"',
          "version",
          "=",
          `"${version}"`,
          'hashes = ["h1:}//=",]',
          "}",
        ].join(` ${space}`),
      );
      expect([...parseLockFile(text.join("\n")).value]).toEqual(
        blocks.map(([source, version]) => [`example.com/${source}`, version]),
      );
    }),
    runs(300),
  );
});

it("answers any lock file with providers or an error", () => {
  fc.assert(
    fc.property(
      textFrom(["provider", '"a/b"', "version", '"1.0"', ...'{}[]=," \n#\\', "/*", "*/"], 12),
      (text) => {
        const { value, findings } = parseLockFile(text);
        expect(findings.length).toBe(value ? 0 : 1);
        for (const source of value?.keys() ?? []) expect(source).toBe("registry.terraform.io/a/b");
      },
    ),
    runs(3000),
  );
});

it("finds the cycles of a graph, and what lies behind transparent nodes, as a plain search does", () => {
  const graphs = fc
    .integer({ min: 1, max: 9 })
    .chain((size) =>
      fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }),
    );
  fc.assert(
    fc.property(graphs, (graph) => {
      const isTransparent = (node) => node % 3 > 0;
      const reachable = (start, passes = () => true) => {
        const seen = new Set([start]);
        for (const node of seen) if (passes(node)) for (const target of graph[node]) seen.add(target);
        return seen;
      };
      const component = findComponents(graph);
      const behind = new SeeThrough(graph, new Set([...graph.keys()].filter(isTransparent)), Infinity);
      graph.forEach((targets, a) => {
        graph.forEach((_, b) =>
          expect(component[a] === component[b]).toBe(reachable(a).has(b) && reachable(b).has(a)),
        );
        for (const target of isTransparent(a) ? [] : targets.filter(isTransparent)) {
          expect(behind.solids([target]).toSorted()).toEqual(
            [...reachable(target, isTransparent)].filter((node) => !isTransparent(node)).sort(),
          );
        }
      });
    }),
    runs(500),
  );
});
