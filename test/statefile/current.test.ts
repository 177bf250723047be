import { describe, expect, it } from "vitest";
import { convert, format4, refusalCodes, resource4, sourced } from "../support/states.js";

const today = (...resources) => format4(resources, { terraform_version: "1.12.0" });
const byZone = (key) => `${sourced("aws")}.zone[${JSON.stringify(key)}]`;
const eip = (provider, ...instances) =>
  resource4(
    "aws_eip.a",
    provider,
    ...instances.map((fields, index_key) => ({ index_key, attributes: {}, ...fields })),
  );

describe("a provider on each instance", () => {
  const input = today(eip(undefined, { provider: byZone("a") }, { provider: byZone('b"].c') }));

  it.each(["0.12", "1.x"])("is current at %s", (target) => {
    expect(convert(input, { target })).toMatchObject({ changed: false, text: input, diagnostics: [] });
  });

  it("keeps its key when the alias is renamed", () => {
    const { json } = convert(input, { renames: { "provider.aws.zone": "provider.aws.area" } });
    expect(json.resources).toEqual(JSON.parse(input.replaceAll(".zone", ".area")).resources);
  });

  it("wins over the resource's", () => {
    const both = today(eip(sourced("aws"), { provider: byZone("a") }));
    const { json } = convert(both, { renames: { "aws_eip.a": "aws_eip.b" } });
    expect(json.resources).toEqual([{ ...eip(undefined, { provider: byZone("a") }), name: "b" }]);
  });

  it.each([
    ["invalid-field", eip(undefined)],
    ["invalid-field", eip(undefined, { provider: byZone("a") }, {})],
    ["invalid-provider", eip(undefined, { provider: "aws" })],
    ["invalid-provider", eip(byZone("a"), {})],
    ["provider-conflict", eip(undefined, { provider: byZone("a") }, { provider: sourced("aws") })],
  ])("is checked: %s (%#)", (code, resource) => {
    expect(refusalCodes(today(resource))).toEqual([code]);
  });
});

it("keeps and renames dependencies on ephemeral resources, and OpenTofu's on instances", () => {
  const resource = {
    ...eip(sourced("aws"), {
      dependencies: ["ephemeral.random_password.p", "module.m.ephemeral.random_password.p"],
      depends_on: ['module.m["k"].aws_vpc.v[0]', "aws_eip.a"],
    }),
    module: 'module.m["k"]',
  };
  expect(convert(today(resource)).diagnostics).toEqual([]);
  const renames = { "module.m": "module.n", "module.m.aws_eip.a": "module.m.aws_eip.b" };
  expect(convert(today(resource), { renames }).json.resources[0].instances[0]).toMatchObject({
    dependencies: ["ephemeral.random_password.p", "module.n.ephemeral.random_password.p"],
    depends_on: ['module.n["k"].aws_vpc.v[0]', "aws_eip.a"],
  });
});

it("reads `depends_on` from before 1.0 as relative to the module", () => {
  const resource = { ...eip(sourced("aws"), { depends_on: ["aws_eip.a"] }), module: "module.m" };
  const input = format4([resource], { terraform_version: "0.13.7" });
  const { json } = convert(input, { renames: { "module.m.aws_eip.a": "module.m.aws_eip.b" } });
  expect(json.resources[0].instances[0].depends_on).toEqual(["aws_eip.b"]);
});
