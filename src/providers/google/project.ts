import type { Rule, Verb } from "../rule.js";
import { beyondRepair, drop, fill, only, since, warn } from "../verbs.js";
import { copyLabels, pathAsId } from "./shared.js";

const APPLICATION = "google_app_engine_application";

/**
 * Every refresh stored the project's application, and from 1.19.0 on the configuration didn't have to name it. So the
 * block may be one that this state never managed. The application is kept all the same: the provider can't delete
 * one, so keeping it is harmless, while a plan that creates it again fails. The user is told of both ways on.
 */
const moveApplication: Verb = ({ attributes, name, isDeposed, stateHolds }) => {
  const [application] = attributes.blocks("app_engine");
  if (!application) return undefined;
  const values = { app_engine: null };
  if (isDeposed) {
    return { summary: "removed the app_engine block, which goes with the deposed project", values };
  }

  const project = attributes.text("project_id") || attributes.text("id");
  if (project === "") {
    return beyondRepair("the project has no id", `Import its application as a ${APPLICATION}`);
  }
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
      "# If the project never had an app_engine block, the provider only read this application.",
      "# Then leave this out, and forget the object with `terraform state rm`.",
      "# Until you do either, a plan shows a destroy, which deletes nothing.",
      `resource "${APPLICATION}" "${name}" {`,
      "  # with the project's count, if it has one, and the other arguments of its app_engine block",
      '  project     = "<the project\'s project_id>"',
      '  location_id = "<the block\'s location_id>"',
      "}",
    ],
  };
};

/** The provider asks the API for the project that the id names. */
const projectAsId: Verb = ({ attributes }) =>
  attributes.text("project") === ""
    ? beyondRepair(
        "its id must now be its project, which the state doesn't name, so a refresh can't find it",
        "Take it out with `terraform state rm`, and import it by the project's id",
      )
    : { values: { id: attributes.text("project") } };

export const projects = (): Rule[] => [
  {
    id: "google-project-app-engine",
    types: ["google_project"],
    since: "2.0.0",
    schemaVersions: [0, 1],
    steps: [moveApplication],
    summary: "moved the app_engine block into a new google_app_engine_application",
    harm: "The application is created again",
  },
  {
    id: "google-project-skip-delete",
    types: ["google_project"],
    since: "6.0.0",
    schemaVersions: [0, 1],
    // Terraform didn't create the projects of schema version 0, so the provider's migration protects them all.
    when: ({ attributes, schemaVersion }) =>
      (schemaVersion === 0 || attributes.isTrue("skip_delete")) && !attributes.has("deletion_policy"),
    steps: [drop("skip_delete"), fill({ deletion_policy: "ABANDON" })],
    todo: ['deletion_policy = "ABANDON" # in place of skip_delete'],
    summary: "kept the protection of skip_delete as a deletion_policy",
    harm: "A destroy deletes the project",
  },
  {
    id: "google-project-defaults",
    types: ["google_project"],
    since: "3.0.0",
    // The migration from version 0 takes the project id from the short id, so that one must stay.
    schemaVersions: [1],
    steps: [
      pathAsId("projects/{project_id}"),
      copyLabels,
      fill({ auto_create_network: true }),
      only(
        ({ attributes }) => !attributes.isTrue("skip_delete"),
        since("6.0.0", fill({ deletion_policy: "PREVENT" })),
      ),
    ],
    summary: "gave the project today's id, label copies and defaults",
    harm: "The plan shows an update",
  },
  {
    id: "google-project-policy-data",
    types: ["google_project"],
    since: "3.0.0",
    schemaVersions: [0],
    when: ({ attributes }) => attributes.text("policy_data") !== "",
    steps: [drop("policy_data")],
    summary:
      "dropped policy_data, which the provider no longer has, and for which its migration calls the API",
    harm: "The object can't be read without the API",
  },
  {
    id: "google-project-iam-policy-merged",
    types: ["google_project_iam_policy"],
    since: "2.0.0",
    // Only a policy that was merged into the project's own kept the one to go back to.
    when: ({ attributes }) => attributes.text("restore_policy") !== "" && !attributes.isTrue("authoritative"),
    steps: [
      warn(
        "the policy was merged into the project's own, and today an apply removes every binding that it doesn't list",
        "Take it out with `terraform state rm`, and declare a google_project_iam_member for each of its members",
      ),
    ],
    summary: "warned that the policy has become authoritative",
    harm: "An apply can lock everyone out of the project",
  },
  {
    id: "google-project-metadata-id",
    types: ["google_compute_project_metadata"],
    since: "2.0.0",
    when: ({ attributes }) => attributes.text("id") === "common_metadata",
    steps: [projectAsId],
    summary: "made the project its id",
    harm: "A refresh looks for a project called common_metadata",
  },
];
