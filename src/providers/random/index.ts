import type { ProviderTables } from "../tables.js";
import type { Condition, StoredObject } from "../rule.js";
import { derive, fill, isBehindFramework, stamp, typed } from "../verbs.js";

const hasNoSeparator: Condition = ({ attributes }) =>
  attributes.has("length") && /^[a-z]+$/.test(attributes.text("id").slice(attributes.text("prefix").length));

const encodedAs =
  (encoding: BufferEncoding) =>
  ({ attributes }: StoredObject): string =>
    attributes.text("prefix") + Buffer.from(attributes.text("id"), "base64url").toString(encoding);

export const random = (): ProviderTables => ({
  advice: [
    {
      kind: "removed",
      types: ["random_id"],
      path: "b64",
      since: "3.0.0",
      replacement: "b64_url",
      how: "It is an attribute, so look for references to it.",
    },
    {
      kind: "empty-to-null",
      types: ["random_id", "random_pet"],
      path: "prefix",
      since: "3.4.0",
      replaces: true,
    },
  ],
  rules: [
    // The old SDK's refresh worked these out from the id. Today's provider leaves them null for good.
    {
      id: "random-id-encodings",
      types: ["random_id"],
      since: "3.4.0",
      when: ({ attributes }) => /^[\w-]+$/.test(attributes.text("id")),
      steps: [derive("b64_url", encodedAs("base64url")), derive("b64_std", encodedAs("base64"))],
      summary: "stored b64_url and b64_std, which Terraform before 0.7.10 didn't have",
      harm: "Both are null",
    },
    // Terraform 0.11 stored the default separator but not an empty one, and today's provider tells that from null.
    {
      id: "random-pet-separator",
      types: ["random_pet"],
      since: "3.4.0",
      schemaVersions: [0],
      when: hasNoSeparator,
      steps: [fill({ separator: "" })],
      summary: "stored its empty separator, which Terraform 0.11 left out",
      harm: "A new name is drawn",
    },
    // The upgrader for version 0 was left behind with the old SDK. All it did was add these.
    {
      id: "random-string-minimums",
      types: ["random_string"],
      since: "3.4.0",
      schemaVersions: [0],
      when: isBehindFramework,
      steps: [stamp(1), typed, fill({ min_lower: 0, min_numeric: 0, min_special: 0, min_upper: 0 })],
      summary: "brought it to schema version 1, the oldest that the provider still upgrades",
      harm: "The provider has no upgrader for the object",
    },
    {
      id: "random-old-schema",
      types: ["random_password", "random_string"],
      since: "3.4.0",
      when: (object) =>
        isBehindFramework(object) && (object.type === "random_password" || object.schemaVersion > 0),
      steps: [typed],
      summary: "typed its attributes at their own schema version, which the provider upgrades",
      harm: "The provider refuses the flat attributes",
    },
  ],
});
