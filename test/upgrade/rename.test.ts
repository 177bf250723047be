import { describe, expect, it } from "vitest";
import {
  addressOf,
  convert,
  dependingOn,
  entry,
  format4,
  legacy,
  legacyModules,
  MODERN,
  moduleAt,
  refusalCodes,
  refuse,
  resource4,
  sourced,
} from "../support/states.js";

const using = (provider) => entry({}, { provider });

describe("renames", () => {
  const input = legacyModules([
    moduleAt(
      [],
      { "aws_eip.a": entry({}, { depends_on: ["module.1st.out"], provider: "aws.123" }) },
      { "1st": { value: "x" } },
    ),
    moduleAt(["1st"], {
      "aws_vpc.200.0": using("module.1st.provider.aws"),
      "data.aws_ami.9": entry(),
      "aws_eip.b": dependingOn("aws_vpc.200.0", "data.aws_ami.9", "module.inner"),
    }),
    moduleAt(["1st", "inner"], { "aws_eip.c": using("module.1st.provider.aws") }),
  ]);
  const renames = {
    "module.1st.aws_vpc.200": "module.1st.aws_vpc.main",
    "module.first.data.aws_ami.9": "module.first.data.aws_ami.nine",
    "module.1st": "module.first",
    "provider.aws.123": "provider.aws.prod",
    "output.1st": "output.first",
  };

  it("reach every place that holds the name, under the old or the new name of its module", () => {
    const { json, resource, object, warnings } = convert(input, { renames });
    expect(warnings).toEqual([]);
    expect(json).toMatchObject({ serial: 8, outputs: { first: { value: "x" } } });
    expect(resource("aws_eip.a")).toMatchObject({
      provider: "provider.aws.prod",
      instances: [{ depends_on: ["module.first.out"] }],
    });
    expect(object("module.first.aws_eip.b").depends_on).toEqual([
      "aws_vpc.main[0]",
      "data.aws_ami.nine",
      "module.inner",
    ]);
    expect(resource("module.first.module.inner.aws_eip.c").provider).toBe("module.first.provider.aws");
  });

  it.each(["0.12", "1.x"])("raise the serial once, and can run twice, at %s", (target) => {
    const first = convert(input, { renames, target, fixNames: true });
    expect(first.json.serial).toBe(8);
    expect(convert(first.state, { renames, target })).toMatchObject({ changed: false });
  });

  it("merge a provider into an existing one", () => {
    const state = legacyModules([
      moduleAt([], { "aws_eip.a": entry() }),
      moduleAt(["app"], { "aws_eip.a": entry() }),
    ]);
    const { json } = convert(state, { renames: { "module.app.provider.aws": "provider.aws" } });
    expect(json.resources.map(({ provider }) => provider)).toEqual(["provider.aws", "provider.aws"]);
  });

  it("work on format 4, through module keys and absolute dependencies", () => {
    const resource = {
      ...resource4("aws_eip.a", sourced("aws"), { attributes: {}, dependencies: ["module.m.aws_vpc.v"] }),
      module: 'module.m["k"]',
    };
    const { json } = convert(format4([resource]), { renames: { "module.m": "module.n" } });
    expect(json).toMatchObject({
      serial: 8,
      resources: [{ module: 'module.n["k"]', instances: [{ dependencies: ["module.n.aws_vpc.v"] }] }],
    });
    expect(refusalCodes(format4([resource]), { renames: { "provider.aws": "provider.other" } })).toEqual([
      "invalid-option",
    ]);
  });

  const resources = { "aws_eip.a": entry(), "aws_eip.b": entry() };
  const outputs = { a: { value: 1 }, b: { value: 2 } };
  const crowded = legacyModules([
    moduleAt([], resources, outputs),
    moduleAt(["a"], resources),
    moduleAt(["b", "c"], resources),
  ]);

  it.each([
    ["rename-collision", { "aws_eip.a": "aws_eip.b" }],
    ["rename-collision", { "aws_eip.a": "aws_eip.c", "aws_eip.b": "aws_eip.c" }],
    ["rename-collision", { "module.a": "module.b" }],
    ["rename-collision", { "output.a": "output.b" }],
    ["unmatched-option", { "aws_eip.x": "aws_eip.y" }],
    ["invalid-option", { "aws_eip.a": "aws_eip.1" }],
    ["invalid-option", { "aws_eip.a": "aws_vpc.a" }],
    ["invalid-option", { "aws_eip.a": "module.x" }],
    ["invalid-option", { "aws_eip.a": "module.a.aws_eip.c" }],
    ["invalid-option", { "aws_eip.a": "aws_eip.b", "aws_eip.b": "aws_eip.c" }],
    ["invalid-option", { a: "b" }],
  ])("are refused with %s: %j", (code, given) => {
    expect(refusalCodes(crowded, { renames: given })).toEqual([code]);
  });
});

it("fixes every invalid name by one rule, and lists each change", () => {
  const resources = {
    "aws_eip.1": entry(),
    "aws_eip._1": dependingOn("aws_eip.1"),
    "aws_eip.a b": using("provider.aws.${var.zone}"),
    "aws_eip.a+b": entry(),
  };
  const { json, having, object } = convert(
    legacyModules([
      moduleAt([], resources, { "1st": { value: 1 } }),
      moduleAt(["2tier"], { "aws_eip.a": entry() }),
    ]),
    { fixNames: true },
  );
  expect(having("renamed").map(({ address, message }) => `${address} ${message.split(" ")[2]}`)).toEqual([
    "aws_eip.1 aws_eip._1_2.",
    "aws_eip.a b aws_eip.a_b.",
    "aws_eip.a+b aws_eip.a_b_2.",
    "module.2tier module._2tier.",
    "output.1st output._1st.",
    "provider.aws.${var.zone} provider.aws._var_zone_.",
  ]);
  expect(json.resources.map(addressOf)).toContain("module._2tier.aws_eip.a");
  expect(object("aws_eip._1").depends_on).toEqual(["aws_eip._1_2"]);
});

it("doesn't ask to rename a data source that is dropped anyway", () => {
  expect(convert(legacy({ "data.terraform_remote_state.1st": entry() }), MODERN).json.resources).toEqual([]);
});

describe("instances that name different providers", () => {
  const input = legacy({
    "aws_eip.a.0": using("aws.west"),
    "aws_eip.a.1": using("provider.aws.east"),
    "aws_eip.a.2": entry(),
  });

  it("are an error with a flag for each choice", () => {
    expect(refuse(input)[0].message).toContain(
      'useProviders: { "aws_eip.a": "provider.aws.east" } or useProviders: { "aws_eip.a": "provider.aws.west" }',
    );
  });

  it("take the user's choice, which can run twice, beside a rename too", () => {
    const options = {
      useProviders: { "aws_eip.a": "provider.aws.east" },
      renames: { "aws_eip.a": "aws_eip.b" },
    };
    const first = convert(input, options);
    expect(first.json).toMatchObject({
      serial: 8,
      resources: [{ name: "b", provider: "provider.aws.east" }],
    });
    expect(convert(first.state, options).changed).toBe(false);
  });

  it("refuse a choice that no instance names", () => {
    expect(refusalCodes(input, { useProviders: { "aws_eip.a": "provider.aws.north" } })).toEqual([
      "provider-conflict",
      "unmatched-option",
    ]);
  });

  it("agree when they only spell one provider differently, or name none", () => {
    const { json } = convert(
      legacy({
        "aws_eip.a.0": entry(),
        "aws_eip.a.1": using("aws.west"),
        "aws_eip.a.2": using("provider.aws.west"),
      }),
    );
    expect(json).toMatchObject({ serial: 7, resources: [{ provider: "provider.aws.west" }] });
  });
});

it("says that a rename did nothing when only its new name is there", () => {
  const { having } = convert(legacy({ "aws_eip.b": entry() }), { renames: { "aws_eip.typo": "aws_eip.b" } });
  expect(having("unused-option")).toMatchObject([{ message: expect.stringContaining("aws_eip.typo") }]);
});

describe("a provider that is only assumed to be in a module", () => {
  const input = legacyModules([
    moduleAt([], { "aws_eip.a": entry() }),
    moduleAt(["m"], {
      "aws_eip.a": entry(),
      "aws_vpc.a": entry(),
      "aws_eip.b": using("aws.west"),
      "aws_eip.c": using("module.m.provider.aws.east"),
    }),
  ]);
  const noted = (options) => convert(input, options).having("module-provider-assumed");

  it("is noted once, with the rename that moves it to the root", () => {
    expect(noted(MODERN)).toMatchObject([
      { address: "module.m.provider.aws" },
      { message: expect.stringContaining('{ "module.m.provider.aws.west": "provider.aws.west" }') },
    ]);
    expect(noted({})).toEqual([]);
  });

  it("is still noted after its module is renamed, but not after it is itself", () => {
    const renames = { "module.m": "module.n", "module.m.provider.aws.west": "module.m.provider.aws.north" };
    expect(noted({ ...MODERN, renames })).toMatchObject([{ address: "module.n.provider.aws" }]);
  });
});

it("fixes the name of a module without resources", () => {
  expect(convert(legacyModules([moduleAt(["1st"])]), { fixNames: true }).having("renamed")).toHaveLength(1);
});

it("settles a conflict by renaming one provider to the other", () => {
  const input = legacy({ "aws_eip.a.0": using("aws.west"), "aws_eip.a.1": using("aws.east") });
  const { resource } = convert(input, { renames: { "provider.aws.east": "provider.aws.west" } });
  expect(resource("aws_eip.a").provider).toBe("provider.aws.west");
});

it("drops a placeholder source with the provider's old type", () => {
  const input = format4([resource4("aws_eip.a", 'provider["registry.terraform.io/-/old"]')]);
  const { resource } = convert(input, { renames: { "provider.old": "provider.aws" } });
  expect(resource("aws_eip.a").provider).toBe("provider.aws");
});

it("checks the name of a module that only a provider names", () => {
  expect(refuse(legacy({ "aws_eip.a": using("module.1st.provider.aws") }))).toMatchObject([
    { code: "invalid-name", address: "module.1st" },
  ]);
});
