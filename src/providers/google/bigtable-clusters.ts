import { blockWith } from "../../model/attributes/edit.js";
import { AttributeView, isBlank } from "../../model/attributes/view.js";
import type { JsonObject } from "../../json/value.js";
import type { Rule, StoredObject, Verb } from "../rule.js";
import { beyondRepair, drop, fill, since } from "../verbs.js";
import { copyLabels, deletionPolicy } from "./shared.js";

const INLINE_FIELDS = ["cluster_id", "num_nodes", "storage_type", "zone"];

const lacksFactor = (cluster: JsonObject, { providerHas }: StoredObject): boolean =>
  providerHas("6.34.0") && !AttributeView.ofBlock(cluster).has("node_scaling_factor");

function isOutdated(object: StoredObject): boolean {
  const clusters = object.attributes.blocks("cluster");
  return (
    clusters.length === 0 ||
    (object.schemaVersion === 0 && object.providerHas("3.22.0")) ||
    clusters.some((cluster) => lacksFactor(cluster, object))
  );
}

function withFactor(cluster: JsonObject): JsonObject {
  // The provider's planner sets this `state` on every cluster without asking the API.
  const others = { autoscaling_config: [], kms_key_name: "", state: "READY" };
  return blockWith(cluster, {
    node_scaling_factor: "NodeScalingFactor1X",
    ...AttributeView.ofBlock(cluster).missing(others),
  });
}

const listClusters: Verb = (object) => {
  const { attributes } = object;
  const blocks = attributes.blocks("cluster");
  // Beside cluster blocks, the inline fields only hold their defaults.
  const isInline = blocks.length === 0;
  const clusters = isInline ? [new Map(INLINE_FIELDS.map((name) => [name, attributes.get(name)]))] : blocks;
  if (clusters.some((cluster) => ["cluster_id", "zone"].some((name) => isBlank(cluster.get(name) ?? null)))) {
    return beyondRepair(
      "the state doesn't say which clusters the instance has",
      "Refresh it before you apply a plan",
    );
  }
  return {
    summary: `made the ${isInline ? "inline cluster fields" : "cluster blocks"} today's cluster list`,
    values: {
      cluster: clusters.map((cluster) => (lacksFactor(cluster, object) ? withFactor(cluster) : cluster)),
    },
    todo: isInline
      ? [
          "cluster { # in place of the inline arguments",
          ...INLINE_FIELDS.map((name) => `  ${name.padEnd(12)} = "<its ${name}>"`),
          "}",
        ]
      : undefined,
  };
};

/** The provider forgets inline clusters, and replaces an instance whose clusters have no scaling factor. */
export const bigtableClusters = (): Rule => ({
  id: "google-bigtable-clusters",
  types: ["google_bigtable_instance"],
  since: "2.0.0",
  schemaVersions: [0, 1],
  when: isOutdated,
  steps: [
    listClusters,
    drop(...INLINE_FIELDS),
    since("3.22.0", fill({ deletion_protection: true })),
    since("3.22.0", () => ({ schemaVersion: 1, needsRelease: "3.22.0" })),
    since("5.33.0", fill({ force_destroy: false })),
    copyLabels,
    deletionPolicy(),
  ],
  summary:
    "made the inline fields, or the old set, the cluster list, with today's defaults and deletion protection",
  harm: "The clusters are lost, or the instance is replaced",
});
