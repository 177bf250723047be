import { describe, expect, it } from "vitest";
import {
  addressOf,
  convert,
  dependingOn,
  entry,
  format4,
  legacy,
  legacyModules,
  moduleAt,
  refusalCodes,
  refuse,
  resource4,
} from "../support/states.js";

describe("format 1", () => {
  const object = (id) => ({ id });
  const summary = (resource) =>
    convert(legacy({ "aws_eip.a": resource }, { version: 1 }))
      .resource("aws_eip.a")
      .instances.map(({ attributes_flat, status, deposed }) => [attributes_flat.id, status, deposed]);

  it("makes the first tainted object current when there is no primary", () => {
    expect(summary({ tainted: [null, object("t1"), object("t2")] })).toEqual([
      ["t1", "tainted", undefined],
      ["t2", "tainted", "00000001"],
    ]);
  });

  it("deposes tainted objects beside a primary, after those that are deposed already", () => {
    expect(summary({ primary: object("p"), tainted: [object("t")], deposed: [object("d")] })).toEqual([
      ["p", undefined, undefined],
      ["d", undefined, "00000001"],
      ["t", "tainted", "00000002"],
    ]);
  });

  it("keeps dependencies and the provider", () => {
    const resource = { primary: object("p"), depends_on: ["aws_vpc.b"], provider: "aws.west" };
    expect(convert(legacy({ "aws_eip.a": resource }, { version: 1 })).resource("aws_eip.a")).toMatchObject({
      provider: "provider.aws.west",
      instances: [{ depends_on: ["aws_vpc.b"] }],
    });
  });

  it("takes an absent path for the root, and stamps 0.0.0", () => {
    expect(convert('{"version":1,"modules":[{"outputs":{"a":"b"}}]}').json).toMatchObject({
      terraform_version: "0.0.0",
      serial: 0,
      outputs: { a: { value: "b", type: "string" } },
    });
  });
});

it("tells the maps of format 2 from its lists", () => {
  const attributes = { "empty.#": "0", "list.#": "1", "list.0.map.#": "1", "list.0.map.k": "v" };
  expect(
    convert(legacy({ "aws_eip.a": entry(attributes) }, { version: 2 })).object("aws_eip.a").attributes_flat,
  ).toEqual({ id: "1", "list.#": "1", "list.0.map.%": "1", "list.0.map.k": "v" });
});

describe("format 3", () => {
  it("reports every error in one run", () => {
    const resources = {
      bad: entry(),
      "aws_eip.a": entry({ count: 1 }),
      "aws_eip.b": entry({}, { provider: "provider.aws.${x}" }),
    };
    const input = legacyModules([moduleAt([], resources), { path: ["app"] }, moduleAt(["1st"])], {
      serial: -1,
    });
    expect(refusalCodes(input).sort()).toEqual([
      "interpolated-alias",
      "invalid-attribute",
      "invalid-module-path",
      "invalid-name",
      "invalid-resource-address",
      "invalid-serial",
    ]);
  });

  it("numbers deposed objects in hexadecimal", () => {
    const deposed = Array.from({ length: 17 }, (_, position) => ({ id: `d${position + 1}` }));
    const { instances } = convert(legacy({ "aws_eip.a": { deposed } })).resource("aws_eip.a");
    expect(Object.fromEntries(instances.map((one) => [one.attributes_flat.id, one.deposed]))).toMatchObject({
      d9: "00000009",
      d10: "0000000a",
      d16: "00000010",
    });
  });

  it("names both entries for one instance", () => {
    expect(refuse(legacy({ "aws_eip.a.8": entry(), "aws_eip.a.010": entry() }))).toMatchObject([
      {
        code: "duplicate-instance",
        address: "aws_eip.a[8]",
        message: expect.stringMatching(/aws_eip\.a\.8.*aws_eip\.a\.010/),
      },
    ]);
  });

  it("merges a module that is listed twice, unless something is in both", () => {
    const merged = convert(
      legacyModules([
        moduleAt(["a"], { "aws_eip.a.0": entry() }),
        moduleAt(["a"], { "aws_eip.a.1": entry() }),
      ]),
    );
    expect(merged.json.resources).toMatchObject([{ instances: [{ index_key: 0 }, { index_key: 1 }] }]);
    expect(merged.warnings).toEqual(["duplicate-module"]);
    const root = moduleAt([], {}, { o: { value: "x" } });
    expect(refusalCodes(legacyModules([root, root]))).toEqual(["duplicate-instance"]);
  });

  it("skips null entries with a warning each", () => {
    const withNulls = convert(
      legacyModules([
        null,
        moduleAt(
          [],
          { "aws_eip.a": entry({}, { deposed: [null, { id: "d" }] }), "aws_eip.b": null },
          { o: null },
        ),
      ]),
    );
    expect(withNulls.text).toBe(convert(legacy({ "aws_eip.a": entry({}, { deposed: [{ id: "d" }] }) })).text);
    expect(withNulls.warnings).toEqual(Array(4).fill("null-entry"));
  });

  it("breaks ties between modules by module", () => {
    const resources = { "aws_eip.b": entry(), "aws_eip.a": entry() };
    const { json } = convert(legacyModules([moduleAt(["z"], resources), moduleAt([], resources)]));
    expect(json.resources.map(addressOf)).toEqual([
      "aws_eip.a",
      "module.z.aws_eip.a",
      "aws_eip.b",
      "module.z.aws_eip.b",
    ]);
  });

  it("drops a dependency that would make the result unloadable, and warns once for the resource", () => {
    const instance = dependingOn("aws_instance.web.id", "aws_vpc.main");
    const { object, diagnostics, json } = convert(
      legacy({ "aws_eip.a.0": instance, "aws_eip.a.1": instance }),
    );
    expect(object("aws_eip.a").depends_on).toEqual(["aws_vpc.main"]);
    expect(diagnostics).toMatchObject([{ code: "dependency-dropped", address: "aws_eip.a" }]);
    expect(json.serial).toBe(7);
  });

  it("advises fixing names, from the original, only where that keeps the dependency", () => {
    const input = legacyModules([
      moduleAt([], { "aws_vpc.2nd": entry() }),
      moduleAt(["m"], { "aws_vpc.1st.0": entry(), "aws_eip.a": dependingOn("aws_vpc.1st.0", "aws_vpc.2nd") }),
    ]);
    expect(convert(input).having("dependency-dropped")).toMatchObject([
      { message: expect.stringMatching(/1st.*fixNames: true and start again .* backup/) },
      { message: expect.stringMatching(/2nd.*The next apply/) },
    ]);
    expect(convert(input, { fixNames: true }).object("module.m.aws_eip.a").depends_on).toEqual([
      "aws_vpc._1st[0]",
    ]);
  });

  it("warns where Terraform cuts an alias short", () => {
    expect(convert(legacy({ "aws_eip.a": entry({}, { provider: "aws.us.east" }) })).warnings).toEqual([
      "provider-shortened",
    ]);
  });

  it("refuses a resource whose implied provider Terraform would silently skip", () => {
    expect(refuse(legacy({ "1x_thing.a": entry() }))).toMatchObject([
      { code: "invalid-name", address: "provider.1x" },
    ]);
  });

  it("refuses a source address, which Terraform 0.12 can't read", () => {
    expect(refusalCodes(legacy({ "aws_eip.a": entry({}, { provider: 'provider["a/b"]' }) }))).toEqual([
      "invalid-provider",
    ]);
  });

  it.each([
    legacyModules([moduleAt([], {}, { o: { value: "HUGE" } })]),
    legacyModules([moduleAt([], {}, { o: { value: { é: 1, "e\u0301": 2 } } })]),
    legacy({ "aws_eip.a": entry({}, {}, { meta: { n: "HUGE" } }) }),
    legacy({}, { terraform_version: "latest" }),
  ])("refuses what Terraform can't hold (%#)", (input) => {
    expect(refusalCodes(input.replace('"HUGE"', "1e400"))).toEqual(["invalid-field"]);
  });

  it("refuses to raise the largest serial", () => {
    expect(
      refusalCodes(legacy().replace('"serial": 7', '"serial": 18446744073709551615'), { target: "1.x" }),
    ).toEqual(["invalid-serial"]);
  });
});

describe("format 4", () => {
  const eip = (fields, ...instances) =>
    format4([{ ...resource4("aws_eip.a", "provider.aws", ...instances), ...fields }]);

  it("passes through byte for byte, even with a dependency that 0.12 can't load", () => {
    const input = eip({ module: 'module.a["x.y"].module.b[0]', extra: 1 }, { depends_on: ["a.b.c"] });
    expect(convert(input)).toMatchObject({ text: input, warnings: ["dependency-unloadable"] });
  });

  it.each([
    ["invalid-field", eip({ mode: "other" })],
    ["invalid-field", eip({ module: "app" })],
    ["invalid-field", eip({ name: undefined })],
    ["invalid-field", eip({}, { status: "ready" })],
    ["invalid-field", eip({}, { deposed: "1" })],
    ["invalid-field", eip({}, { private: '"' })],
    ["invalid-field", eip({}, { index_key: true })],
    ["invalid-field", format4([], { serial: -1 })],
    ["invalid-field", format4([], { outputs: { o: { value: 1 } } })],
    ["invalid-attribute", eip({}, { attributes_flat: { a: 1 } })],
    ["invalid-provider", eip({ provider: "aws" })],
    ["duplicate-instance", eip({}, { index_key: 0 }, { index_key: 1 }, { index_key: 0 })],
  ])("is checked: %s (%#)", (code, input) => {
    expect(refusalCodes(input)).toEqual([code]);
  });
});
