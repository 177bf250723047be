import { describe, expect, it } from "vitest";
import { PLANS } from "../../scripts/catalogue/plans.js";
import { typesThatRefuseFlat } from "../../scripts/catalogue/release.js";
import { MAX_NEW_SHAPE } from "../../scripts/catalogue/shapes.js";
import { schemaOf } from "../../scripts/sweep/plugin/provider.js";
import { attributeTypes, fieldAt, isArgument, managedTypes } from "../../scripts/sweep/schema.js";
import { sourceOf, SUBJECTS } from "../../scripts/sweep/subjects.js";
import { catalogueOf } from "../../src/providers/catalogue/catalogue.js";
import { typesAt } from "../../src/providers/release.js";
import { rulesFor } from "../../src/providers/knowledge.js";
import { typed } from "../../src/providers/verbs.js";

describe.each(Object.keys(PLANS))("%s", (name) => {
  const subject = SUBJECTS.find((one) => one.name === name);
  const source = `registry.terraform.io/${sourceOf(subject ?? { name })}`;
  const catalogue = catalogueOf(source);
  const today = () => schemaOf({ name, version: catalogue.latest });

  it("has the types that the latest release refuses flat, as that release has them", async () => {
    const schema = await today();
    const framework = Object.keys(schema.types).filter((type) => catalogue.frameworkSince(type));
    const managed = framework.filter((type) => !type.startsWith("data.")).sort();
    expect(managed).toEqual(await typesThatRefuseFlat(name, catalogue.latest));
    for (const type of framework) {
      const { version: schemaVersion, fields } = schema.types[type];
      const shape = { since: expect.any(String), schemaVersion, attributes: attributeTypes(fields) };
      const known = catalogue.shapes(type).at(-1);
      if (known) expect(known, type).toEqual(shape);
      else expect(JSON.stringify(shape).length, type).toBeGreaterThan(MAX_NEW_SHAPE);
    }
  });

  it("calls nothing gone that the latest release has", async () => {
    const schema = await today();
    for (const type of managedTypes(schema)) {
      expect(catalogue.removal(type), type).toBeUndefined();
      for (const { kind, path } of catalogue.argumentChanges(type)) {
        const field = fieldAt(schema.types[type].fields, path.replaceAll(".*", ""));
        expect(field !== undefined && isArgument(field), `${type} ${path}`).toBe(kind !== "removed");
      }
    }
  });

  // Without a shape, the verb `typed` would do nothing.
  it("has a shape for each rule that types an object", async () => {
    const lacking = managedTypes(await today()).flatMap((type) =>
      rulesFor(source, type)
        .filter(({ steps }) => steps.includes(typed) && !catalogue.frameworkSince(type))
        .filter(({ schemaVersions }) =>
          schemaVersions
            ? schemaVersions.some((one) => !typesAt(source, type, one))
            : catalogue.shapes(type).length === 0,
        )
        .map(({ id }) => `${id} ${type}`),
    );
    expect(lacking, "what `npm run catalogue` must add").toEqual([]);
  });
});

it.each(SUBJECTS)("knows each type that $name has removed since its last old release", async (subject) => {
  const { name, old, today } = subject;
  const before = await schemaOf({ name, version: old.at(-1).version });
  const now = await schemaOf({ name, version: today });
  const { removal } = catalogueOf(sourceOf(subject));
  expect(managedTypes(before).filter((type) => !now.types[type] && !removal(type))).toEqual([]);
});
