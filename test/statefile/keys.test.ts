import { describe, expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { entry, format4, legacy, legacyModules, moduleAt, resource4 } from "../support/states.js";

// `TWIN` becomes the key again, as JSON.stringify can't repeat one.
const KEY = "hunter2";
const twice = { [KEY]: "", TWIN: "" };
const below = { [KEY]: [{ a: "", ...twice }] };
const EIP = '$.modules[0].resources["aws_eip.a"]';
const eip = (...parts) => legacy({ "aws_eip.a": entry(...parts) });
const eip4 = (fields) => format4([resource4("aws_eip.a", "provider.aws", fields)]);
const output = (fields) => legacyModules([moduleAt([], {}, { o: fields })]);
const header = (fields) => legacy({ "aws_eip.a": entry() }, fields);

function run(input, target = "0.12") {
  const { diagnostics, changes } = upgrade(input.replaceAll("TWIN", KEY), { target });
  expect(JSON.stringify([diagnostics, changes])).not.toContain(KEY);
  return diagnostics;
}

describe.each([twice, below])("a repeated key is given by its position (%#)", (value) => {
  it.each([
    [`${EIP}.primary.attributes`, eip(value)],
    [`${EIP}.primary.meta`, eip({}, {}, { meta: value })],
    [`${EIP}.primary`, eip({}, {}, value)],
    [`${EIP}.depends_on[0]`, eip({}, { depends_on: [value] })],
    [`${EIP}.provider`, eip({}, { provider: value })],
    ["$.backend.config", header({ backend: { type: "s3", config: value } })],
    ["$.remote.config", header({ remote: { type: "s3", config: value } })],
    ["$.backend", header({ backend: { type: "s3", ...value } })],
    ["$", header({ comment: value })],
    ["$.modules[0].outputs.o.value", output({ value })],
    ["$.modules[0].outputs.o", output(value)],
    ["$.modules[0].outputs.o", output(value).replace('"version": 3', '"version": 1')],
    ["$.outputs.o.type", format4([], { outputs: { o: { value: 1, type: ["object", value] } } })],
    ["$.resources[0].instances[0].attributes", eip4({ attributes: value })],
    ["$.resources[0].instances[0].sensitive_attributes", eip4({ sensitive_attributes: [value] })],
    ["$.resources[0].instances[0]", eip4({ identity: value })],
  ])("in %s", (address, input) => {
    expect(run(input).filter(({ code }) => code === "duplicate-key")).toMatchObject([
      { address, message: expect.stringMatching(/^A key appears twice .* line \d+, column \d+/) },
    ]);
  });
});

it.each([eip({ [`tags.${KEY}`]: 1, [KEY]: {} }), eip4({ attributes_flat: { [KEY]: 1, b: [], c: null } })])(
  "counts the flat attributes that are no strings (%#)",
  (input) => {
    expect(run(input)).toMatchObject([
      { code: "invalid-attribute", address: "aws_eip.a", message: expect.stringContaining("2 flat") },
    ]);
  },
);

it.each([
  ["unknown-field", `${EIP}.primary`, eip({}, {}, { [KEY]: "" })],
  ["unknown-field-with-objects", EIP, eip({}, { [KEY]: { id: "1" } })],
  ["unknown-field", "$.modules[0].outputs.o", output({ [KEY]: "" })],
  ["unknown-field", "$.backend", header({ backend: { [KEY]: "" } })],
])("gives the position of a field that may be a map's key: %s in %s", (code, address, input) => {
  const line = input.slice(0, input.indexOf(KEY)).split("\n").length;
  expect(run(input)).toMatchObject([{ code, address, message: expect.stringContaining(`line ${line},`) }]);
});

it("names an unknown field where no value could have left it", () => {
  const input = legacyModules([{ ...moduleAt([], { "aws_eip.a": { tainted: [{}] } }), locals: {} }], {
    x: 1,
  });
  expect(run(input).map(({ address }) => address)).toEqual([`${EIP}.tainted`, "$.modules[0].locals", "$.x"]);
});

it("names no key of a map that the provider's schema has no place for", () => {
  const attributes = { "subject.#": "1", "subject.0.%": "1", [`subject.0.${KEY}`]: "", [`gone.${KEY}`]: "" };
  const diagnostics = run(legacy({ "tls_cert_request.a": entry(attributes) }), "1.x");
  expect(diagnostics.map(({ code }) => code)).toContain("attribute-dropped");
});
