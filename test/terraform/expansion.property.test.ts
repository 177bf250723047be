import fc from "fast-check";
import { expect, it } from "vitest";
import { providerSchemas } from "../../scripts/provider-schemas.js";
import { upgrade } from "../../src/index.js";
import { parseSchemas } from "../../src/providers/schemas-file.js";
import { allRules } from "../../src/providers/knowledge.js";
import { groupBy, memoize } from "../../src/util/collections.js";
import { awkwardText, runs } from "../support/arbitraries.js";
import { convert, format4, resource4, sourced, textOf } from "../support/states.js";
import { folderWith, STATES } from "./real.js";
import { CLOUD_PROVIDERS, SMALL_PROVIDERS } from "./versions.js";

const PROVIDERS = { ...CLOUD_PROVIDERS, ...SMALL_PROVIDERS };
const schemasOf = memoize((name) => providerSchemas(name, PROVIDERS[name]));
const typesOf = memoize((name) => [...parseSchemas(schemasOf(name)).value.values()][0].managed);

/** The order of a set of objects means nothing, and Terraform's comes from its hashing. */
function inFixedOrder(value, type) {
  if (value === null || typeof type === "string") return value;
  const [kind, inner] = type;
  if (kind === "object" || kind === "map") {
    return Object.fromEntries(
      Object.keys(value)
        .sort()
        .map((key) => [key, inFixedOrder(value[key], kind === "map" ? inner : inner[key])]),
    );
  }
  const elements = value.map((element) => inFixedOrder(element, inner));
  return kind === "set" && typeof inner !== "string"
    ? elements.map((element) => JSON.stringify(element)).sort()
    : elements;
}

/** Objects are `[type, flat attributes]`, at the provider's own schema version. */
function expectSameAsShow(name, objects) {
  const schemaOf = typesOf(name);
  const resources = objects.map(([type, flat], number) =>
    resource4(`${type}.n${number}`, sourced(name), {
      schema_version: schemaOf(type).schemaVersion,
      attributes_flat: flat,
    }),
  );
  const input = format4(resources, { terraform_version: "0.13.0" });
  const space = folderWith({ "main.tf": `provider "${name}" {}`, "flat.json": input });
  space.init("1.15", { [name]: PROVIDERS[name] });
  const theirs = JSON.parse(space.run("1.15", "show", "-json", "flat.json")).values.root_module.resources;

  const expand = [...new Set(objects.map(([type]) => type))];
  const { object } = convert(input, {
    target: "1.x",
    schemas: schemasOf(name),
    expand,
    skipRules: allRules().map(({ id }) => id),
  });
  expect(theirs).toHaveLength(objects.length);
  for (const { address, type, values } of theirs) {
    const objectType = ["object", schemaOf(type).attributes];
    expect(inFixedOrder(object(address).attributes, objectType), address).toEqual(
      inFixedOrder(values, objectType),
    );
  }
}

/** Terraform drops a map that is counted under `#`, where we keep it, so it is no oracle for one. */
const countsMapAsList = (flat, { attributes }) =>
  Object.entries(attributes).some(([name, type]) => type[0] === "map" && `${name}.#` in flat);

const STORED = STATES.map(({ input }) => upgrade(input))
  .filter(({ ok }) => ok)
  .flatMap(({ state }) => JSON.parse(textOf(state)).resources)
  .filter(({ mode }) => mode === "managed")
  .flatMap(({ type, instances }) =>
    instances.filter((object) => object.attributes_flat).map((object) => [type, object.attributes_flat]),
  );

it.each([...groupBy(STORED, ([type]) => type.split("_")[0])].filter(([name]) => name in PROVIDERS))(
  "expands the stored objects of %s as `show -json` does",
  (name, stored) => {
    const schemaOf = typesOf(name);
    expectSameAsShow(
      name,
      stored.filter(([type, flat]) => schemaOf(type) !== "absent" && !countsMapAsList(flat, schemaOf(type))),
    );
  },
);

const LEAVES = {
  string: awkwardText,
  number: fc.oneof(fc.integer().map(String), fc.constantFrom("1.50", "-0.25", "1e3", "+7", "007", ".5")),
  bool: fc.constantFrom("true", "false", "1", "0"),
};

/** The flat entries of a value, as pairs of a key's tail and its text. */
function flatEntries(type) {
  const under = (prefix, entries) => entries.map(([tail, text]) => [`.${prefix}${tail}`, text]);
  const orAbsent = (entries) => fc.oneof(fc.constant([]), entries);
  if (typeof type === "string") return orAbsent(LEAVES[type].map((text) => [["", text]]));
  const [kind, inner] = type;
  if (kind === "object") {
    const names = Object.keys(inner);
    return fc
      .tuple(...names.map((key) => flatEntries(inner[key])))
      .map((all) => all.flatMap((entries, at) => under(names[at], entries)));
  }
  const key = {
    list: fc.nat(),
    set: fc.nat(),
    map: awkwardText.map((text) => text.normalize("NFC")).filter((text) => text !== "%"),
  }[kind];
  const members = fc.uniqueArray(fc.tuple(key, flatEntries(inner)), {
    selector: ([name]) => name,
    maxLength: 3,
  });
  return orAbsent(
    members.map((all) => [
      [kind === "map" ? ".%" : ".#", String(all.length)],
      ...all.flatMap(([name, entries], at) => under(kind === "list" ? at : name, entries)),
    ]),
  );
}

it.each([
  [
    "aws",
    [
      "aws_security_group",
      "aws_cloudfront_distribution",
      "aws_instance",
      "aws_cognito_user_pool_client",
      "aws_batch_job_queue",
    ],
  ],
  ["random", ["random_shuffle", "random_string", "random_integer"]],
  ["tls", ["tls_self_signed_cert"]],
])("expands generated objects of %s as `show -json` does", (name, types) => {
  const flatOf = (type) =>
    flatEntries(["object", typesOf(name)(type).attributes]).map((entries) => ({
      ...Object.fromEntries(entries.map(([tail, text]) => [tail.slice(1), text])),
      id: "1",
    }));
  // Starting a provider is slow, so each run holds many objects.
  const objects = fc.array(fc.oneof(...types.map((type) => fc.tuple(fc.constant(type), flatOf(type)))), {
    minLength: 100,
    maxLength: 100,
  });
  fc.assert(
    fc.property(objects, (batch) => expectSameAsShow(name, batch)),
    { ...runs(1), endOnFailure: true },
  );
});
