import type { Rule } from "../rule.js";
import { removing } from "./shared.js";

/** The provider forgets `skip_delete`, and a destroy would then delete the project. */
export const googleProjectSkipDelete: Rule = {
  id: "google-project-skip-delete",
  since: "6.0.0",
  types: ["google_project"],
  schemaVersions: [0, 1],
  steps: [
    (object) => {
      const { attributes, schemaVersion } = object;
      // Terraform didn't create the projects of schema version 0, so the provider's migration protects them all.
      const isProtected = schemaVersion === 0 || attributes.isTrue("skip_delete");
      if (!isProtected || attributes.has("deletion_policy")) return undefined;
      return {
        values: { ...removing(object, "skip_delete"), deletion_policy: "ABANDON" },
        todo: ['deletion_policy = "ABANDON" # in place of skip_delete'],
      };
    },
  ],
  summary: "kept the protection of skip_delete as a deletion_policy",
  harm: "A destroy deletes the project",
};
