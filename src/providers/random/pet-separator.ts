import type { Rule } from "../rule.js";

/** Terraform 0.11 stored the default separator but not an empty one, and today's provider tells that from null. */
export const randomPetSeparator: Rule = {
  id: "random-pet-separator",
  providers: ["random"],
  since: "3.4.0",
  types: ["random_pet"],
  schemaVersions: [0],
  repair({ attributes }) {
    const words = attributes.text("id").slice(attributes.text("prefix").length);
    if (attributes.has("separator") || !attributes.has("length") || !/^[a-z]+$/.test(words)) return undefined;
    return {
      summary: "stored its empty separator, so that the name is not drawn again",
      changes: { separator: "" },
    };
  },
};
