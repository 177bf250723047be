import { expect, it } from "vitest";
import * as library from "../src/index.js";
import { convert, dependingOn, entry, format4, legacy, refusalCodes, refuse } from "./support/states.js";

const STATE = legacy({ "aws_eip.a": entry(), "data.aws_ami.b": entry() });

it("exports one function", () => {
  expect(Object.keys(library)).toEqual(["upgrade"]);
});

it("takes text, a buffer or a view into larger bytes, and leaves them as they were", () => {
  const padded = new TextEncoder().encode(`xx${STATE}yy`);
  const copy = padded.slice();
  expect(convert(padded.subarray(2, -2)).text).toBe(convert(STATE).text);
  expect(convert(`\ufeff${STATE}`).text).toBe(convert(Buffer.from(STATE)).text);
  expect(padded).toEqual(copy);
});

it("counts before and after", () => {
  const { before, after } = convert(STATE, { target: "1.x", dropDataSources: true });
  expect(before).toEqual({ format: 3, objects: 1, dataObjects: 1, outputs: 0 });
  expect(after).toEqual({ format: 4, objects: 1, dataObjects: 0, outputs: 0 });
});

it("calls a state that was only re-encoded changed, and keeps its serial", () => {
  const state = format4([]);
  expect(convert(state)).toMatchObject({ changed: false, text: state });
  expect(convert(Buffer.from(`\ufeff${state}`, "utf16le"))).toMatchObject({ changed: true, text: state });
});

it("fails on a warning when strict", () => {
  expect(refusalCodes(legacy({ "aws_eip.a": dependingOn("nothing") }), { strict: true })).toEqual([
    "strict-warnings",
  ]);
  expect(convert(STATE, { strict: true, target: "1.x" }).ok).toBe(true);
});

it.each([{ taget: "1.x" }, { target: "1.5" }, { renames: ["a=b"] }, null])(
  "refuses the options %j",
  (options) => {
    expect(refusalCodes(STATE, options)).toEqual(["invalid-option"]);
  },
);

it.each([
  { providerSources: { a: "b/c" } },
  { providerVersions: { a: "1.0.0" } },
  { lockFile: "" },
  { schemas: "{}" },
  { expand: ["a_b"] },
  { dropDataSources: true },
  { skipRules: ["tls-certificates"] },
])("refuses %j without the target 1.x", (options) => {
  expect(refuse(STATE, options)).toMatchObject([
    { code: "invalid-option", message: expect.stringContaining('target: "1.x"') },
  ]);
});
