import { expect, it } from "vitest";
import { isIdentifier } from "../../src/model/address/identifier.js";
import { moduleFromNames } from "../../src/model/address/module.js";
import { formatProvider, parseLegacyProvider } from "../../src/model/address/provider.js";
import { loadableReference, rewriteLegacyReference } from "../../src/model/address/reference.js";
import { parseLegacyKey } from "../../src/model/address/resource.js";
import { parseSource } from "../../src/model/address/source.js";

it.each([
  ["a", true],
  ["_1-b", true],
  ["größe", true],
  ["日本", true],
  ["1a", false],
  ["-a", false],
  ["a b", false],
  ["a.b", false],
  ["", false],
])("is %j an identifier: %j", (name, expected) => expect(isIdentifier(name)).toBe(expected));

it.each([
  ["010", 8],
  ["0x1F", 31],
  ["0b11", 3],
  ["0o17", 15],
  ["1_0", 10],
  ["+2", 2],
  ["-1", -1],
  ["9223372036854775807", 2n ** 63n - 1n],
])("reads the index %s in Go's syntax", (text, index) =>
  expect(parseLegacyKey(`a.b.${text}`).index).toBe(index),
);

it.each([
  "a",
  "a.b.c",
  "a.b.08",
  "a.b.1__0",
  "a.b.",
  "a.b.0.1",
  "data.a.b.c",
  "data.a.b.0.1",
  "a.b.9223372036854775808",
])("refuses the key %s", (key) => expect(parseLegacyKey(key)).toBeUndefined());

it("takes `data` for a type when only a name follows", () => {
  expect(parseLegacyKey("data.a")).toMatchObject({ mode: "managed", type: "data", name: "a" });
  expect(parseLegacyKey("data.a.0")).toMatchObject({ mode: "data", type: "a", name: "0", index: undefined });
});

it.each([
  ["aws", "module.app.provider.aws"],
  ["aws.west", "module.app.provider.aws.west"],
  ["aws.us.east", "module.app.provider.aws.us"],
  ['aws.west[0]["k"]', "module.app.provider.aws.west"],
  ["provider.aws", "provider.aws"],
  ["module.a.module.b.provider.aws.x", "module.a.module.b.provider.aws.x"],
  ["provider.aws.${var.zone}", "provider.aws.${var.zone}"],
])("reads the provider %s", (text, expected) => {
  expect(formatProvider(parseLegacyProvider(text, moduleFromNames(["app"])))).toBe(expected);
});

it.each([
  ["a.b.*.id", "a.b"],
  ["a.b.007.id", "a.b[7]"],
  ["data.a.b.3", "data.a.b[3]"],
  ["module.net.vpc_id", "module.net.vpc_id"],
  ["self", "self"],
  [" a . b ", "a.b"],
  ["a.b[1e1]", "a.b[10]"],
  ["a.b.id", undefined],
  ["a.b.-1", undefined],
  ["a.1b", undefined],
  ["a.*", undefined],
  ["var.x.0", undefined],
  ["module.a.b.c", undefined],
  ["data.a", undefined],
])("turns the dependency %j into %j", (text, expected) => {
  expect(loadableReference(rewriteLegacyReference(text))).toBe(expected);
});

it.each([
  ["Acme/Widget", "registry.terraform.io/acme/widget"],
  ["registry.opentofu.org/acme/widget", "registry.terraform.io/acme/widget"],
  ["example.com:8443/acme/widget", "example.com:8443/acme/widget"],
  ["widget", undefined],
  ["-/widget", undefined],
  ["acme/my_widget", undefined],
  ["acme/terraform-provider-widget", undefined],
  ["a/b/c/d", undefined],
])("reads the source %s", (text, expected) => expect(parseSource(text)).toBe(expected));
