import { isBlank } from "../../model/attributes/view.js";
import type { JsonValue } from "../../json/value.js";
import type { Rule } from "../rule.js";
import { defaultsSince, deletionPolicy, locationOf, pathAsId, removing, storedLocations } from "./shared.js";

const ZONAL = "google_compute_instance_group_manager";
const UPDATE_SETTINGS = ["update_strategy", "rolling_update_policy"];

const VERSION_LINES = [
  "version { # in place of instance_template",
  '  instance_template = "<its instance_template>"',
  "}",
];
const POLICY_LINES = [
  "update_policy { # if a new template should still reach running instances",
  '  type           = "<when to update them>"',
  '  minimal_action = "<how to update them>"',
  "}",
];

/** The provider drops the template and the update settings without a word. Auto-healing policies it still reads. */
export const googleInstanceGroupManager: Rule = {
  id: "google-instance-group-manager",
  since: "3.0.0",
  types: [ZONAL, "google_compute_region_instance_group_manager"],
  schemaVersions: [0],
  steps: [
    (object) => {
      const { attributes } = object;
      const template = attributes.text("instance_template");
      const movesTemplate = template !== "" && attributes.blocks("version").length === 0;
      const version = new Map<string, JsonValue>([
        ["instance_template", template],
        ["name", ""],
        ["target_size", []],
      ]);
      // `update_policy` acts on running instances in ways that these didn't, so it isn't derived from them.
      const dropped = UPDATE_SETTINGS.filter((name) => !isBlank(attributes.get(name)));
      const place = object.type === ZONAL ? "zone" : "region";
      const path = ["projects", locationOf(object, "project"), `${place}s`, locationOf(object, place)];

      const lines = [...(movesTemplate ? VERSION_LINES : []), ...(dropped.length > 0 ? POLICY_LINES : [])];
      return {
        summary: [
          movesTemplate
            ? "moved instance_template into a version"
            : "gave the manager today's id and defaults",
          ...(dropped.length > 0 ? [`dropped ${dropped.join(" and ")}, which update_policy replaces`] : []),
        ].join("; "),
        values: {
          ...removing(object, "instance_template", ...UPDATE_SETTINGS),
          ...(movesTemplate && { version: [version] }),
          ...storedLocations(object, "project", place),
          ...pathAsId(object, ...path, "instanceGroupManagers", attributes.text("name")),
          ...attributes.missing({ wait_for_instances: false }),
          ...defaultsSince("3.71.0", object, { wait_for_instances_status: "STABLE", status: [] }),
          ...defaultsSince("4.45.0", object, { list_managed_instances_results: "PAGELESS" }),
          ...deletionPolicy(object),
        },
        todo: lines.length > 0 ? lines : undefined,
      };
    },
  ],
  summary:
    "moved instance_template into a version, and dropped the update settings that update_policy replaces",
  harm: "The template and update settings are dropped silently",
};
