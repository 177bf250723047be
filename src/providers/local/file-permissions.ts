import type { Rule } from "../rule.js";

/** Before 1.4.0 the provider had no permission arguments. It used the modes that are now their defaults. */
export const localFilePermissions: Rule = {
  id: "local-file-permissions",
  providers: ["local"],
  since: "1.4.0",
  types: ["local_file"],
  schemaVersions: [0],
  repair: ({ attributes }) => ({
    summary: "stored the default permissions, so that the file is not replaced",
    changes: attributes.missing({ directory_permission: "0777", file_permission: "0777" }),
  }),
};
