import type { Rule } from "../rule.js";
import { beyondRepair } from "../verbs.js";

const APPLICATION = "google_app_engine_application";

/** The provider forgets the `app_engine` block, and a plan would create the application a second time. */
export const googleProjectAppEngine: Rule = {
  id: "google-project-app-engine",
  since: "2.0.0",
  types: ["google_project"],
  schemaVersions: [0, 1],
  steps: [
    ({ attributes, name, isDeposed, stateHolds }) => {
      const [application] = attributes.blocks("app_engine");
      if (!application) return undefined;
      if (isDeposed) {
        return {
          summary: "removed the app_engine block, which goes with the deposed project",
          values: { app_engine: null },
        };
      }

      const project = attributes.text("project_id") || attributes.text("id");
      if (project === "") {
        return beyondRepair("the project has no id", `Import its application as a ${APPLICATION}`);
      }
      const values = { app_engine: null };
      if (stateHolds(APPLICATION, project)) {
        return {
          summary: `removed the app_engine block, as a ${APPLICATION} holds the application already`,
          values,
        };
      }
      return {
        summary: `moved the app_engine block into ${APPLICATION}.${name}`,
        values,
        adds: {
          type: APPLICATION,
          attributes: { ...Object.fromEntries(application), id: project, project, app_id: project },
        },
        todo: [
          `resource "${APPLICATION}" "${name}" {`,
          "  # with the project's count, if it has one, and the other arguments of its app_engine block",
          '  project     = "<the project\'s project_id>"',
          '  location_id = "<the block\'s location_id>"',
          "}",
        ],
      };
    },
  ],
  summary: "moved the app_engine block into a new google_app_engine_application",
  harm: "The application is created again",
};
