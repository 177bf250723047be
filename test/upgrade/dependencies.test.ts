import { expect, it } from "vitest";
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
  resource4,
  sourced,
} from "../support/states.js";

const edgesOf = ({ json }) =>
  Object.fromEntries(
    json.resources.map((resource) => [addressOf(resource), resource.instances[0].dependencies ?? []]),
  );

it("are absolute, sorted, without indexes, and only on what exists in the same module", () => {
  const resources = {
    "aws_eip.a": dependingOn("aws_vpc.z.1", "aws_vpc.z.*", "aws_vpc.b", "aws_vpc.root", "var.x"),
    "aws_vpc.b": entry(),
    "aws_vpc.z.1": entry(),
  };
  const result = convert(
    legacyModules([moduleAt([], { "aws_vpc.root": entry() }), moduleAt(["m"], resources)]),
    MODERN,
  );
  expect(edgesOf(result)["module.m.aws_eip.a"]).toEqual(["module.m.aws_vpc.b", "module.m.aws_vpc.z"]);
  expect(result.text).not.toContain("depends_on");
});

const THROUGH_DATA = legacy({
  "aws_eip.a": dependingOn("data.aws_ami.one"),
  "data.aws_ami.one": dependingOn("data.aws_ami.two"),
  "data.aws_ami.two": dependingOn("aws_vpc.b"),
  "aws_vpc.b": entry(),
});

it("are carried through dropped data sources", () => {
  expect(edgesOf(convert(THROUGH_DATA, { ...MODERN, dropDataSources: true }))).toEqual({
    "aws_eip.a": ["aws_vpc.b"],
    "aws_vpc.b": [],
  });
});

it("also name what lies behind a data source that stays", () => {
  expect(edgesOf(convert(THROUGH_DATA, MODERN))).toMatchObject({
    "aws_eip.a": ["aws_vpc.b", "data.aws_ami.one"],
    "data.aws_ami.one": ["data.aws_ami.two"],
  });
});

it("stay direct for a data source, which no destroy visits", () => {
  expect(edgesOf(convert(THROUGH_DATA, MODERN))["data.aws_ami.one"]).toEqual(["data.aws_ami.two"]);
  expect(edgesOf(convert(THROUGH_DATA, MODERN))["data.aws_ami.two"]).toEqual(["aws_vpc.b"]);
});

it("lose the edges inside a cycle and no others", () => {
  const result = convert(
    legacy({
      "aws_eip.a": dependingOn("aws_eip.b"),
      "aws_eip.b": dependingOn("aws_eip.a", "aws_eip.d"),
      "aws_eip.c": dependingOn("aws_eip.a"),
      "aws_eip.d.1": dependingOn("aws_eip.d.0"),
    }),
    MODERN,
  );
  expect(edgesOf(result)).toEqual({
    "aws_eip.a": [],
    "aws_eip.b": ["aws_eip.d"],
    "aws_eip.c": ["aws_eip.a"],
    "aws_eip.d": [],
  });
  expect(result.having("dependency-cycle").map(({ address }) => address)).toEqual([
    "aws_eip.a",
    "aws_eip.b",
    "aws_eip.d",
  ]);
});

it("keep what Terraform recorded, and never close a cycle with a modern resource", () => {
  const resources = [
    resource4("aws_eip.a", "provider.aws", {
      attributes: {},
      dependencies: ["module.x.aws_vpc.y"],
      depends_on: ["aws_eip.b"],
    }),
    resource4("aws_eip.b", sourced("aws"), { attributes: {}, dependencies: ["aws_eip.a"] }),
  ];
  expect(edgesOf(convert(format4(resources), MODERN))).toEqual({
    "aws_eip.a": ["module.x.aws_vpc.y"],
    "aws_eip.b": ["aws_eip.a"],
  });
});

it("count the edges to modules and locals in one note", () => {
  const instance = dependingOn("module.net", "local.x", "var.y");
  const { having } = convert(
    legacy({ "aws_eip.a.0": instance, "aws_eip.a.1": instance, "aws_eip.b": dependingOn("module.net.id") }),
    MODERN,
  );
  expect(having("dependencies-unresolved")).toMatchObject([
    { message: expect.stringMatching(/^3 dependencies/) },
  ]);
});

it("follow a chain that is longer than the call stack", () => {
  const chain = Array.from({ length: 30_000 }, (_, link) => [
    `data.aws_ami.n${link}`,
    dependingOn(link > 0 ? `data.aws_ami.n${link - 1}` : "aws_vpc.b"),
  ]);
  const input = legacy({
    ...Object.fromEntries(chain),
    "aws_eip.a": dependingOn("data.aws_ami.n29999"),
    "aws_vpc.b": entry(),
  });
  expect(edgesOf(convert(input, { ...MODERN, dropDataSources: true }))["aws_eip.a"]).toEqual(["aws_vpc.b"]);
});

it("find all that lies behind a ladder of data sources", () => {
  const rungs = Array.from({ length: 100 }, (_, rung) => rung);
  const resources = rungs.flatMap((rung) => [
    [
      `data.aws_ami.n${rung}`,
      dependingOn(`data.aws_ami.n${rung - 1}`, `data.aws_ami.n${rung - 2}`, `aws_vpc.n${rung}`),
    ],
    [`aws_vpc.n${rung}`, entry()],
  ]);
  const input = legacy({ ...Object.fromEntries(resources), "aws_eip.a": dependingOn("data.aws_ami.n99") });
  expect(edgesOf(convert(input, { ...MODERN, dropDataSources: true }))["aws_eip.a"]).toEqual(
    rungs.map((rung) => `aws_vpc.n${rung}`).sort(),
  );
});

it("drop terraform_remote_state in both its forms, and no other managed object", () => {
  const input = legacy({
    "terraform_remote_state.a": dependingOn("aws_vpc.b"),
    "data.terraform_remote_state.c": entry(),
    "aws_eip.d": dependingOn("terraform_remote_state.a"),
    "aws_vpc.b": entry(),
  });
  expect(edgesOf(convert(input, MODERN))).toEqual({ "aws_eip.d": ["aws_vpc.b"], "aws_vpc.b": [] });
});

it("ignore a `depends_on` that stayed behind on a modern resource", () => {
  const resources = [
    resource4("aws_eip.a", "provider.aws", { attributes: {}, depends_on: ["aws_eip.b"] }),
    resource4("aws_eip.b", sourced("aws"), { attributes: {}, depends_on: ["aws_eip.a"] }),
  ];
  expect(edgesOf(convert(format4(resources), MODERN))["aws_eip.a"]).toEqual(["aws_eip.b"]);
});

it("are resolved for each instance by itself", () => {
  const input = legacy({
    "aws_eip.a.0": dependingOn("aws_vpc.b"),
    "aws_eip.a.1": dependingOn("aws_vpc.c"),
    "aws_vpc.b": entry(),
    "aws_vpc.c": entry(),
  });
  const { instances } = convert(input, MODERN).resource("aws_eip.a");
  expect(instances.map(({ dependencies }) => dependencies)).toEqual([["aws_vpc.b"], ["aws_vpc.c"]]);
});

it("are reported as dropped only for the resource that had them", () => {
  const { having } = convert(legacy({ "aws_eip.a": dependingOn("a.b.c"), "aws_eip.b": entry() }));
  expect(having("dependency-dropped")).toMatchObject([{ address: "aws_eip.a" }]);
});
