import type { Rule } from "../rule.js";

/** A file's id is the SHA-1 of its content. */
const ID_OF_EMPTY_FILE = "da39a3ee5e6b4b0d3255bfef95601890afd80709";
const CONTENT_ARGUMENTS = ["content", "sensitive_content", "content_base64", "source"];

/** Terraform 0.11 didn't store an argument that was the empty string, and today's provider tells it from null. */
export const localEmptyFile: Rule = {
  id: "local-empty-file",
  providers: ["local"],
  since: "2.3.0",
  types: ["local_file"],
  schemaVersions: [0],
  repair({ attributes }) {
    if (
      attributes.text("id") !== ID_OF_EMPTY_FILE ||
      CONTENT_ARGUMENTS.some((name) => attributes.has(name))
    ) {
      return undefined;
    }
    return {
      summary: "stored its empty content, so that the file is not replaced",
      changes: { content: "" },
    };
  },
};
