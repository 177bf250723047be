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
  refusalCodes,
  resource4,
  sourced,
} from "../support/states.js";

const [OLD, NEW] = ["github_branch_protection", "github_branch_protection_v3"];
const protection = entry({ id: "repo:main", repository: "repo", branch: "main" });
const RETYPE = { ...MODERN, retypes: { [OLD]: NEW } };

it("is never automatic, and the warning has the option", () => {
  const { json, having } = convert(legacy({ [`${OLD}.a`]: protection }), MODERN);
  expect(json.resources[0].type).toBe(OLD);
  expect(having("rule-cannot-repair")).toMatchObject([{ options: [`retypes: { "${OLD}": "${NEW}" }`] }]);
});

it("moves every object of the type with its references, and can run twice", () => {
  const resources = {
    [`${OLD}.a.0`]: protection,
    [`${OLD}.a.1`]: protection,
    "github_team.t": dependingOn(`${OLD}.a.*`),
    [`data.${OLD}.d`]: entry(),
  };
  const first = convert(
    legacyModules([moduleAt([], { [`${OLD}.b`]: protection }), moduleAt(["m"], resources)]),
    RETYPE,
  );
  expect(first.json.resources.map(addressOf)).toEqual([
    `${NEW}.b`,
    `module.m.data.${OLD}.d`,
    `module.m.${NEW}.a`,
    "module.m.github_team.t",
  ]);
  expect(first.object("module.m.github_team.t").dependencies).toEqual([`module.m.${NEW}.a`]);
  expect(first).toMatchObject({ warnings: [], after: { objects: 4 } });
  expect(first.changes).toContainEqual({
    kind: "retyped",
    from: `${OLD}.b`,
    to: `${NEW}.b`,
    rule: "github-branch-protection-v3",
  });
  expect(first.todo[0]).toMatchObject({
    kind: "rename-block",
    addresses: [`${OLD}.b`],
    replacement: `${NEW}.b`,
  });
  expect(convert(first.state, RETYPE)).toMatchObject({
    changed: false,
    diagnostics: [{ code: "unused-option" }],
  });
});

it("leaves a resource whose rule can't take all of its objects", () => {
  const { json, warnings } = convert(legacy({ [`${OLD}.a.0`]: protection, [`${OLD}.a.1`]: entry() }), RETYPE);
  expect(json.resources.map(addressOf)).toEqual([`${OLD}.a`]);
  expect(new Set(warnings)).toEqual(new Set(["rule-cannot-repair"]));
});

it("changes only the type where no rule knows the move, in a modern state too, and says so", () => {
  const input = format4([
    resource4("aws_one.a", sourced("aws"), { schema_version: 3, attributes: { id: "1" } }),
    resource4("aws_other.b", sourced("aws"), { attributes: {}, dependencies: ["aws_one.a"] }),
  ]);
  const { json, object, warnings } = convert(input, { ...MODERN, retypes: { aws_one: "aws_two" } });
  expect(object("aws_two.a")).toEqual({ schema_version: 3, attributes: { id: "1" } });
  expect(object("aws_other.b").dependencies).toEqual(["aws_two.a"]);
  expect([json.serial, warnings]).toEqual([8, ["retyped-without-rule"]]);
});

it.each([
  ["rename-collision", { retypes: { aws_one: "aws_two" } }],
  ["rename-collision", { retypes: { aws_one: "aws_three", aws_two: "aws_three" } }],
  ["unmatched-option", { retypes: { aws_none: "aws_three" } }],
  ["invalid-option", { retypes: { "aws_one.a": "aws_three" } }],
  ["invalid-option", { retypes: { aws_one: "aws_two", aws_two: "aws_three" } }],
  ["invalid-option", { ...RETYPE, providerVersions: { github: "4.2.0" } }],
])("refuses with %s: %j", (code, options) => {
  const input = legacy({ "aws_one.a": entry(), "aws_two.a": entry(), [`${OLD}.a`]: protection });
  expect(refusalCodes(input, { ...MODERN, ...options })).toEqual([code]);
});

it.each([
  [undefined, true],
  ["5.0.0", true],
  ["4.52.8", false],
])("warns of a type that is gone from the release that removed it (%s)", (cloudflare, isGone) => {
  const options = { ...MODERN, providerVersions: cloudflare && { cloudflare } };
  const messages = convert(legacy({ "cloudflare_record.a": entry() }), options)
    .having("resource-type-gone")
    .map(({ message }) => message);
  expect(messages).toEqual(isGone ? [expect.stringMatching(/5\.0\.0.*4\.52\.8.*cloudflare_dns_record/)] : []);
});

it("warns of one in a modern state only when the version is known", () => {
  const input = format4([
    resource4("cloudflare_record.a", 'provider["registry.terraform.io/cloudflare/cloudflare"]', {
      attributes: {},
    }),
  ]);
  expect(convert(input, MODERN).warnings).toEqual([]);
  expect(convert(input, { ...MODERN, providerVersions: { cloudflare: "5.1.0" } })).toMatchObject({
    changed: false,
    warnings: ["resource-type-gone"],
  });
});

it("moves an object to another provider, in the root module, only on request", () => {
  const input = legacyModules([
    moduleAt(["m"], {
      "azurerm_azuread_application.a": entry({ name: "app" }, { provider: "module.m.provider.azurerm.eu" }),
    }),
  ]);
  const retypes = { azurerm_azuread_application: "azuread_application" };
  const moved = convert(input, { ...MODERN, retypes });
  expect(moved.json.resources).toMatchObject([
    { module: "module.m", type: "azuread_application", provider: sourced("azuread") },
  ]);

  const { rule } = moved.changes.find(({ kind }) => kind === "retyped");
  expect(convert(input, { ...MODERN, retypes, skipRules: [rule] }).warnings).toContain(
    "retyped-without-rule",
  );
});

it("runs no step of a move that was not asked for", () => {
  expect(convert(legacy({ [`${OLD}.a`]: entry() }), MODERN).warnings).toEqual([]);
});
