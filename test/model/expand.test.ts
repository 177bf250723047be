import { expect, it } from "vitest";
import { schemasFile } from "../support/schemas.js";
import { convert, entry, legacy, MODERN, refuse } from "../support/states.js";

const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
const STRINGS = (kind) => [kind, "string"];
const RULE = ["object", { port: "number", hosts: STRINGS("list") }];

function inputs(type, flat) {
  const schema = type.block ? { blocks: { x: type } } : { attributes: { x: type } };
  return [
    legacy({ "widget_box.a": entry(flat) }),
    { ...MODERN, schemas: schemasFile("acme/widget", { widget_box: schema }) },
  ];
}

it.each([
  ["number", { x: "+1.50" }, 1.5],
  ["bool", { x: "1" }, true],
  ["bool", { x: "false" }, false],
  ["string", { x: "" }, ""],
  ["string", {}, null],
  ["string", { x: UNKNOWN }, null],
  ["dynamic", {}, null],
  [STRINGS("list"), {}, null],
  [STRINGS("list"), { "x.#": "0" }, []],
  [STRINGS("list"), { "x.#": UNKNOWN }, null],
  [STRINGS("list"), { "x.#": "11", "x.10": "k", "x.2": "c" }, [null, null, "c", ...Array(7).fill(null), "k"]],
  [STRINGS("set"), { "x.#": "3", "x.1": "b", "x.22": "a", "x.~3": "b" }, ["a", "b"]],
  [["set", "number"], { "x.#": "2", "x.1": "10", "x.2": "9" }, [9, 10]],
  [["set", RULE], { "x.#": "1" }, [{ hosts: null, port: null }]],
  [
    ["set", RULE],
    { "x.#": "1", "x.77.port": "80", "x.77.hosts.#": "1", "x.77.hosts.0": "h" },
    [{ hosts: ["h"], port: 80 }],
  ],
  [STRINGS("map"), { "x.%": "0" }, {}],
  [
    STRINGS("map"),
    { "x.%": "3", "x.a.b": "1", "x.#": "2", "x.a.%": "3" },
    { "a.b": "1", "#": "2", "a.%": "3" },
  ],
  [["map", STRINGS("list")], { "x.%": "1", "x.k.#": "1", "x.k.0": "v" }, { k: ["v"] }],
  [["tuple", ["string", "number"]], { "x.#": "2", "x.0": "a", "x.1": "2" }, ["a", 2]],
  [
    { nesting_mode: "list", block: { attributes: { on: { type: "bool" } } } },
    { "x.#": "1", "x.0.%": "1", "x.0.on": "true" },
    [{ on: true }],
  ],
  [{ nesting_mode: "single", attributes: { on: { type: "bool" } } }, { "x.on": "0" }, { on: false }],
])("expands %j from %j", (type, flat, expected) => {
  const { object, warnings } = convert(...inputs(type, flat));
  expect(object("widget_box.a").attributes).toEqual({ id: "1", x: expected });
  expect(warnings).toEqual([]);
});

it("keeps every digit of a number", () => {
  expect(convert(...inputs("number", { x: "9007199254740993" })).text).toContain('"x": 9007199254740993');
});

it.each([
  ["number", { x: "hunter2" }],
  ["bool", { x: "hunter2" }],
  ["dynamic", { x: "hunter2" }],
  [["map", "number"], { "x.%": "1", "x.hunter2": "a" }],
  [STRINGS("list"), { x: "hunter2" }],
  [STRINGS("list"), { "x.#": "hunter2" }],
  [STRINGS("list"), { "x.#": "-1" }],
  [STRINGS("list"), { "x.#": "4000000000", "x.0": "a" }],
])("refuses %j from %j by address, without the value", (type, flat) => {
  expect(refuse(...inputs(type, flat))).toMatchObject([
    { code: "attribute-misfit", address: "widget_box.a", message: expect.not.stringContaining("hunter2") },
  ]);
});

it.each([
  ["string", { "gone.%": "1", "gone.hunter2": "v" }, "gone"],
  [["list", RULE], { "x.#": "1", "x.0.protocol": "v" }, "x.protocol"],
  [STRINGS("list"), { "x.#": "1", "x.0": "a", "x.1": "b" }, "x"],
  [STRINGS("map"), { "x.hunter2": "v" }, "x"],
])("reports what %j has no place for in %j", (type, flat, name) => {
  expect(convert(...inputs(type, flat)).having("attribute-dropped")).toMatchObject([
    { message: expect.stringContaining(`no place for ${name},`) },
  ]);
});
