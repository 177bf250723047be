import { isBlank } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { drop, fill, only, since, toValue } from "../verbs.js";
import { deletionPolicy, pathAsId, storePlace, type Place } from "./shared.js";

const ZONAL = "google_compute_instance_group_manager";
const REGIONAL = "google_compute_region_instance_group_manager";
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

const moveTemplate: Verb = ({ attributes }) => {
  const template = attributes.text("instance_template");
  const moves = template !== "" && attributes.blocks("version").length === 0;
  // `update_policy` acts on running instances in ways that these didn't, so it isn't derived from them.
  const dropped = UPDATE_SETTINGS.filter((name) => !isBlank(attributes.get(name)));
  const lines = [...(moves ? VERSION_LINES : []), ...(dropped.length > 0 ? POLICY_LINES : [])];
  return {
    summary: [
      moves ? "moved instance_template into a version" : "gave the manager today's id and defaults",
      ...(dropped.length > 0 ? [`dropped ${dropped.join(" and ")}, which update_policy replaces`] : []),
    ].join("; "),
    values: moves
      ? { version: toValue([{ instance_template: template, name: "", target_size: [] }]) }
      : undefined,
    todo: lines.length > 0 ? lines : undefined,
  };
};

const locate = (type: string, place: Place): Verb[] =>
  [storePlace(place), pathAsId(`projects/{project}/${place}s/{${place}}/instanceGroupManagers/{name}`)].map(
    (step) => only((object) => object.type === type, step),
  );

/** The provider drops the template and the update settings without a word. Auto-healing policies it still reads. */
export const instanceGroupManager = (): Rule => ({
  id: "google-instance-group-manager",
  types: [ZONAL, REGIONAL],
  since: "3.0.0",
  schemaVersions: [0],
  steps: [
    moveTemplate,
    drop("instance_template", ...UPDATE_SETTINGS),
    storePlace("project"),
    ...locate(ZONAL, "zone"),
    ...locate(REGIONAL, "region"),
    fill({ wait_for_instances: false }),
    since("3.71.0", fill({ wait_for_instances_status: "STABLE", status: [] })),
    since("4.45.0", fill({ list_managed_instances_results: "PAGELESS" })),
    deletionPolicy(),
  ],
  summary:
    "moved instance_template into a version, and dropped the update settings that update_policy replaces",
  harm: "The template and update settings are dropped silently",
});
