import { blockWith } from "../../model/attributes/edit.js";
import { AttributeView, isBlank } from "../../model/attributes/view.js";
import type { JsonObject } from "../../json/value.js";
import type { Rule, StoredObject } from "../rule.js";
import { beyondRepair } from "../verbs.js";
import { defaultsSince, deletionPolicy, labelCopies, removing } from "./shared.js";

const INLINE_FIELDS = ["cluster_id", "num_nodes", "storage_type", "zone"];

/** The provider forgets inline clusters, and replaces an instance whose clusters have no scaling factor. */
export const googleBigtableClusters: Rule = {
  id: "google-bigtable-clusters",
  since: "2.0.0",
  types: ["google_bigtable_instance"],
  schemaVersions: [0, 1],
  steps: [
    (object) => {
      const { attributes, schemaVersion, providerHas } = object;
      const blocks = attributes.blocks("cluster");
      // Beside cluster blocks, the inline fields only hold their defaults.
      const isInline = blocks.length === 0;
      const clusters = isInline
        ? [new Map(INLINE_FIELDS.map((name) => [name, attributes.get(name)]))]
        : blocks;
      if (
        clusters.some(
          (cluster) => isBlank(cluster.get("cluster_id") ?? null) || isBlank(cluster.get("zone") ?? null),
        )
      ) {
        return beyondRepair(
          "the state doesn't say which clusters the instance has",
          "Refresh it before you apply a plan",
        );
      }

      const completed = clusters.map((cluster) => withDefaults(cluster, object));
      const raisesVersion = schemaVersion === 0 && providerHas("3.22.0");
      if (!isInline && !raisesVersion && completed.every((cluster, index) => cluster === clusters[index])) {
        return undefined;
      }
      return {
        summary: `made the ${isInline ? "inline cluster fields" : "cluster blocks"} today's cluster list`,
        values: {
          ...removing(object, ...INLINE_FIELDS),
          cluster: completed,
          ...defaultsSince("3.22.0", object, { deletion_protection: true }),
          ...defaultsSince("5.33.0", object, { force_destroy: false }),
          ...labelCopies(object),
          ...deletionPolicy(object),
        },
        schemaVersion: raisesVersion ? 1 : schemaVersion,
        todo: isInline
          ? [
              "cluster { # in place of the inline arguments",
              ...INLINE_FIELDS.map((name) => `  ${name.padEnd(12)} = "<its ${name}>"`),
              "}",
            ]
          : undefined,
      };
    },
  ],
  summary:
    "made the inline fields, or the old set, the cluster list, with today's defaults and deletion protection",
  harm: "The clusters are lost, or the instance is replaced",
};

function withDefaults(cluster: JsonObject, object: StoredObject): JsonObject {
  const block = { ...object, attributes: AttributeView.ofBlock(cluster) };
  const factor = defaultsSince("6.34.0", block, { node_scaling_factor: "NodeScalingFactor1X" });
  if (Object.keys(factor).length === 0) return cluster;
  // The provider's planner sets this `state` on every cluster without asking the API.
  return blockWith(cluster, {
    ...factor,
    ...block.attributes.missing({ autoscaling_config: [], kms_key_name: "", state: "READY" }),
  });
}
