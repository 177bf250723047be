import type { Rule } from "../rule.js";
import { defaultsSince, labelCopies, pathAsId } from "./shared.js";

export const googleProjectDefaults: Rule = {
  id: "google-project-defaults",
  since: "3.0.0",
  types: ["google_project"],
  // The migration from version 0 takes the project id from the short id, so that one must stay.
  schemaVersions: [1],
  steps: [
    (object) => ({
      values: {
        ...pathAsId(object, "projects", object.attributes.text("project_id")),
        ...labelCopies(object),
        ...object.attributes.missing({ auto_create_network: true }),
        ...(object.attributes.isTrue("skip_delete")
          ? {}
          : defaultsSince("6.0.0", object, { deletion_policy: "PREVENT" })),
      },
    }),
  ],
  summary: "gave the project today's id, label copies and defaults",
  harm: "The plan shows an update",
};
