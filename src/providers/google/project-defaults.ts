import type { Rule } from "../rule.js";
import { defaultsSince, GOOGLE, labelCopies, pathAsId } from "./shared.js";

export const googleProjectDefaults: Rule = {
  id: "google-project-defaults",
  providers: GOOGLE,
  since: "3.0.0",
  types: ["google_project"],
  // The migration from version 0 takes the project id from the short id, so that one must stay.
  schemaVersions: [1],
  repair: (subject) => ({
    summary: "gave the project today's id, label copies and defaults",
    changes: {
      ...pathAsId(subject, "projects", subject.attributes.text("project_id")),
      ...labelCopies(subject),
      ...subject.attributes.missing({ auto_create_network: true }),
      ...(subject.attributes.isTrue("skip_delete")
        ? {}
        : defaultsSince("6.0.0", subject, { deletion_policy: "PREVENT" })),
    },
  }),
};
