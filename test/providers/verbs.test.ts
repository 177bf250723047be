import { describe, expect, it } from "vitest";
import { SLICE } from "../../src/json/layout.js";
import { readJson } from "../../src/json/read.js";
import { compactJson } from "../../src/json/write.js";
import { AttributeView } from "../../src/model/attributes/view.js";
import {
  beyondRepair,
  copy,
  derive,
  drop,
  dropBlank,
  fill,
  move,
  only,
  renumber,
  rewrite,
  since,
  stamp,
  warn,
} from "../../src/providers/verbs.js";
import { runSteps, viewOf } from "../../src/upgrade/passes/rules/steps.js";

const sliceOf = (object) => readJson(Buffer.from(JSON.stringify(object)), SLICE).value;
const SURROUNDINGS = { type: "a_b", name: "c", providerHas: (release) => release === "1.0.0" };

function run(kind, attributes, steps, rule = {}) {
  const instance = { schemaVersion: 0, [kind]: sliceOf(attributes) };
  return runSteps({ steps, since: "1.0.0", ...rule }, instance, viewOf(instance, SURROUNDINGS), SURROUNDINGS);
}

/** The attributes after the steps, or nothing if they left the object alone. */
function flatAfter(attributes, ...steps) {
  const { flat } = run("flat", attributes, steps).instance ?? {};
  return (
    flat &&
    Object.fromEntries(Array.from({ length: flat.size }, (_, at) => [flat.keyAt(at), flat.textAt(at)]))
  );
}

function typedAfter(attributes, ...steps) {
  const { typed } = run("typed", attributes, steps).instance ?? {};
  return typed && JSON.parse(compactJson(typed));
}

const DISKS = {
  "disk.#": "2",
  "disk.91.size": "1",
  "disk.7.size": "",
  "disk.7.tags.%": "1",
  "disk.7.tags.a.b": "c",
};

describe("on flat attributes", () => {
  it("fills only what is absent, in each element", () => {
    expect(
      flatAfter(
        { ...DISKS, a: "" },
        fill({ a: "x", b: 0, "disk.*.kind": "ssd", "disk.*.size": 9, c: [], d: {} }),
      ),
    ).toEqual({
      ...DISKS,
      a: "",
      b: "0",
      "c.#": "0",
      "d.%": "0",
      "disk.7.kind": "ssd",
      "disk.91.kind": "ssd",
    });
    expect(flatAfter({ a: "1" }, fill({ a: 2, "none.*.b": 3 }))).toBeUndefined();
  });

  it("reaches the one element of a list that has no entries", () => {
    expect(flatAfter({ "a.#": "1" }, fill({ "a.*.b": true }))).toEqual({ "a.#": "1", "a.0.b": "true" });
  });

  it("takes an unknown value for none", () => {
    expect(flatAfter({ a: "74D93920-ED26-11E3-AC10-0800200C9A66" }, fill({ a: "x" }))).toEqual({ a: "x" });
  });

  it("copies and moves whole subtrees, and overwrites nothing", () => {
    expect(flatAfter(DISKS, copy("disk.*.tags", "disk.*.labels"))).toEqual({
      ...DISKS,
      "disk.7.labels.%": "1",
      "disk.7.labels.a.b": "c",
    });
    expect(flatAfter({ a: "1", b: "2" }, copy("a", "b"))).toBeUndefined();
    expect(flatAfter({ a: "1", b: "" }, move("a", "b"))).toEqual({ b: "1" });
    expect(flatAfter({ a: "1", b: "2" }, move("a", "b"))).toEqual({ b: "2" });
  });

  it("drops a subtree but not its namesakes, and blanks only where asked", () => {
    expect(flatAfter({ ...DISKS, disk_id: "1" }, drop("disk"))).toEqual({ disk_id: "1" });
    expect(flatAfter(DISKS, dropBlank("disk.*.size"))).toEqual({ ...DISKS, "disk.7.size": undefined });
  });

  it("numbers a set from 0 in the order of its hashes, once", () => {
    const numbered = {
      "disk.#": "2",
      "disk.1.size": "1",
      "disk.0.size": "",
      "disk.0.tags.%": "1",
      "disk.0.tags.a.b": "c",
    };
    expect(flatAfter(DISKS, renumber("disk"))).toEqual(numbered);
    expect(flatAfter(numbered, renumber("disk"))).toBeUndefined();
    expect(flatAfter({ "a.#": "2", "a.1": "x", "a.5": "y" }, renumber("a"))).toEqual({
      "a.#": "2",
      "a.0": "x",
      "a.1": "y",
    });
  });

  it("lets each step see what the one before made", () => {
    const upper = rewrite("b", (text) => text.toUpperCase());
    expect(
      flatAfter(
        { a: "x" },
        derive("b", ({ attributes }) => attributes.text("a")),
        upper,
      ),
    ).toEqual({ a: "x", b: "X" });
    expect(
      flatAfter(
        { b: "X" },
        upper,
        derive("c", () => ""),
      ),
    ).toBeUndefined();
  });

  it("ends on a key that looks like a pattern", () => {
    expect(
      AttributeView.of({ flat: sliceOf({ "a.#": "1", "a.*.#": "1", "a.*.*": "" }) }).paths("a.*.b"),
    ).toEqual([]);
  });
});

describe("on typed attributes", () => {
  const disks = {
    disk: [
      { size: 1, tags: null },
      { size: null, tags: { a: "b" } },
    ],
  };

  it("fills, moves and drops inside blocks", () => {
    expect(typedAfter(disks, fill({ "disk.*.size": 9 }), move("disk.*.tags", "disk.*.labels"))).toEqual({
      disk: [
        { size: 1, tags: null },
        { size: 9, labels: { a: "b" } },
      ],
    });
  });

  it("has nothing to renumber", () => {
    expect(typedAfter(disks, renumber("disk"))).toBeUndefined();
  });

  it("takes an absent key or a lower version, but no null, for proof of an older provider", () => {
    const proves = (attributes, step) => run("typed", attributes, [step]).provesOlder;
    expect([
      proves({}, fill({ a: 1 })),
      proves({ a: null }, fill({ a: 1 })),
      proves({}, stamp(1)),
      proves({ a: [] }, fill({ "a.0.b": 1 })),
    ]).toEqual([true, false, true, false]);
  });
});

it("runs a step only where its condition or release holds", () => {
  const steps = [
    since("1.0.0", fill({ a: 1 })),
    since("2.0.0", fill({ b: 1 })),
    only(() => false, fill({ c: 1 })),
  ];
  expect(flatAfter({ id: "1" }, ...steps)).toEqual({ id: "1", a: "1" });
  expect(run("flat", { id: "1" }, steps, { schemaVersions: [1] })).toBeUndefined();
  expect(run("flat", { id: "1" }, steps, { when: () => false })).toBeUndefined();
});

it("makes all of a change or none", () => {
  const repair = run("flat", { id: "1" }, [
    fill({ a: 1 }),
    () => beyondRepair("cause", "remedy"),
    warn("no", "no"),
  ]);
  expect(repair).toEqual({ givesUp: true, warnings: [{ cause: "cause", remedy: "remedy" }] });
});

it("says which release a stamp needs", () => {
  expect(run("flat", { id: "1" }, [stamp(2)])).toMatchObject({
    needsRelease: "1.0.0",
    instance: { schemaVersion: 2 },
  });
  expect(run("flat", { id: "1" }, [fill({ a: 1 })]).needsRelease).toBeUndefined();
});
