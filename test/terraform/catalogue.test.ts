import { expect, it } from "vitest";
import { typeSchemas } from "../../scripts/provider-schemas.js";
import catalogue from "../../src/providers/catalogue/catalogue.json" with { type: "json" };
import { parseTypeSchema } from "../../src/providers/schema-block.js";
import { fixture } from "../support/fixtures.js";
import { atVersion, convert, legacy, MODERN } from "../support/states.js";
import { folderWith } from "./real.js";
import { CLOUD_PROVIDERS } from "./versions.js";

it.each(Object.entries(catalogue).filter(([, { framework }]) => Object.keys(framework).length > 0))(
  "has the real types of %s",
  (source, { latest, framework }) => {
    const real = typeSchemas(source.split("/").at(-1), latest);
    for (const [type, { shapes }] of Object.entries(framework)) {
      const { schemaVersion, attributes } = parseTypeSchema(real.get(type));
      expect(shapes.at(-1), type).toEqual({ since: expect.any(String), schemaVersion, attributes });
    }
  },
);

// A schema only gives a sign of the framework. The proof is that the provider refuses flat attributes.
it.each([
  ["aws", "2.70.0", "aws-framework"],
  ["google", "2.18.1", "google-storage-notification"],
])("leaves flat only the types of %s %s that today's release reads flat", (name, old, example) => {
  const today = typeSchemas(name, CLOUD_PROVIDERS[name]);
  const types = [...typeSchemas(name, old).keys()].filter(
    (type) => !type.startsWith("data.") && today.has(type),
  );
  const input = legacy(
    Object.fromEntries(types.map((type) => [`${type}.a`, atVersion(today.get(type).version, {})])),
  );
  const providerBlock = fixture(example).read("main.tf").split("\nresource")[0];
  const space = folderWith({ "main.tf": providerBlock, "terraform.tfstate": convert(input, MODERN).text });
  space.init("1.15", { [name]: CLOUD_PROVIDERS[name] });
  expect(space.plan("1.15", "-refresh=false")).toHaveLength(types.length);

  space.write("terraform.tfstate", convert(input, { ...MODERN, providerVersions: { [name]: old } }).text);
  expect(space.attempt("1.15", "plan", "-refresh=false").stderr).toMatch(
    /flatmap\s+states\s+cannot\s+be\s+unmarshaled/,
  );
});
