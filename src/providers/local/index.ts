import type { ProviderTables } from "../tables.js";
import { fill } from "../verbs.js";

/** A file's id is the SHA-1 of its content. */
const ID_OF_EMPTY_FILE = "da39a3ee5e6b4b0d3255bfef95601890afd80709";
const CONTENT_ARGUMENTS = ["content", "sensitive_content", "content_base64", "source"];

export const local = (): ProviderTables => ({
  rules: [
    // Terraform 0.11 didn't store an argument that was the empty string, and today's provider tells it from null.
    {
      id: "local-empty-file",
      types: ["local_file"],
      since: "2.3.0",
      schemaVersions: [0],
      when: ({ attributes }) =>
        attributes.text("id") === ID_OF_EMPTY_FILE && !CONTENT_ARGUMENTS.some((name) => attributes.has(name)),
      steps: [fill({ content: "" })],
      summary: "stored its empty content, which Terraform 0.11 left out",
      harm: "The file is replaced",
    },
    // Before 1.4.0 the provider had no permission arguments. It used the modes that are now their defaults.
    {
      id: "local-file-permissions",
      types: ["local_file"],
      since: "1.4.0",
      schemaVersions: [0],
      steps: [fill({ directory_permission: "0777", file_permission: "0777" })],
      summary: "stored the default permissions, which earlier releases had no arguments for",
      harm: "The file is replaced",
    },
  ],
});
