import type { ArgumentAdvice } from "../../tables.js";
import { typesNamed } from "../shared.js";

type Row = readonly [
  types: string,
  path: string,
  since: string,
  replacement: string,
  more?: Partial<ArgumentAdvice>,
];

const GKE = "container_cluster container_node_pool";
const MANAGERS = "compute_instance_group_manager compute_region_instance_group_manager";
const INSTANCES = "compute_instance compute_instance_from_template compute_instance_template";
const NODE_METADATA = "node_config.*.workload_metadata_config.*.node_metadata";
const MODES = { how: "`GKE_METADATA_SERVER` is now `GKE_METADATA`, and `EXPOSE` is `GCE_METADATA`." };
const CONDITION = "lifecycle_rule.*.condition.*";

const rows = (): Row[] => [
  ["bigtable_instance", "cluster_id", "2.0.0", "cluster.cluster_id"],
  ["bigtable_instance", "num_nodes", "2.0.0", "cluster.num_nodes"],
  ["bigtable_instance", "storage_type", "2.0.0", "cluster.storage_type", { oldDefault: "SSD" }],
  ["bigtable_instance", "zone", "2.0.0", "cluster.zone"],
  [
    "bigtable_table_iam_binding bigtable_table_iam_member bigtable_table_iam_policy",
    "instance",
    "7.0.0",
    "instance_name",
  ],
  ["cloudbuild_trigger", "trigger_template.*.project", "2.0.0", "trigger_template.project_id"],
  ["cloudfunctions_function", "retry_on_failure", "2.0.0", "event_trigger.failure_policy.retry"],
  [
    "cloudfunctions_function",
    "trigger_bucket",
    "2.0.0",
    "event_trigger.resource",
    { how: "Its `event_type` is `providers/cloud.storage/eventTypes/object.change`." },
  ],
  ["cloudfunctions_function", "trigger_topic", "2.0.0", "event_trigger.resource"],
  ["compute_disk", "disk_encryption_key_raw", "2.0.0", "disk_encryption_key.raw_key"],
  ["compute_image", "create_timeout", "2.0.0", "timeouts.create", { oldDefault: "4" }],
  ["compute_instance", "create_timeout", "2.0.0", "timeouts.create", { oldDefault: "4" }],
  [
    "compute_instance",
    "disk",
    "1.0.0",
    "boot_disk",
    {
      how: "That is for the first block, whose `image`, `size` and `type` go into `initialize_params`. Each other one becomes a `scratch_disk` or an `attached_disk`.",
    },
  ],
  ["compute_instance", "network", "2.0.0", "network_interface"],
  [INSTANCES, "network_interface.*.address", "2.0.0", "network_interface.network_ip"],
  ["compute_instance_template", "automatic_restart", "1.0.0", "scheduling.automatic_restart"],
  ["compute_instance_template", "on_host_maintenance", "1.0.0", "scheduling.on_host_maintenance"],
  [MANAGERS, "instance_template", "3.0.0", "version.instance_template"],
  [MANAGERS, "rolling_update_policy", "2.0.0", "update_policy"],
  ["compute_instance_group_manager", "update_strategy", "3.0.0", "update_policy", { oldDefault: "REPLACE" }],
  ["compute_snapshot", "snapshot_encryption_key_raw", "2.0.0", "snapshot_encryption_key.raw_key"],
  ["compute_snapshot", "source_disk_encryption_key_raw", "2.0.0", "source_disk_encryption_key.raw_key"],
  [
    "compute_subnetwork",
    "enable_flow_logs",
    "3.0.0",
    "log_config",
    { how: "Without that block, an apply switches the flow logs off." },
  ],
  [GKE, "zone", "3.0.0", "location"],
  [GKE, "region", "3.0.0", "location"],
  [GKE, NODE_METADATA, "4.0.0", "mode", MODES],
  ["container_cluster", `node_pool.*.${NODE_METADATA}`, "4.0.0", "mode", MODES],
  ["container_cluster", "additional_zones", "3.0.0", "node_locations"],
  ["container_cluster", "enable_binary_authorization", "5.0.0", "binary_authorization.evaluation_mode"],
  ["container_cluster", "ip_allocation_policy.*.subnetwork_name", "3.0.0", "subnetwork"],
  ["container_cluster", "master_ipv4_cidr_block", "2.0.0", "private_cluster_config.master_ipv4_cidr_block"],
  ["container_cluster", "private_cluster", "2.0.0", "private_cluster_config.enable_private_nodes"],
  ["container_cluster", "workload_identity_config.*.identity_namespace", "4.0.0", "workload_pool"],
  ["endpoints_service", "protoc_output", "2.0.0", "protoc_output_base64"],
  ["monitoring_alert_policy", "labels", "3.0.0", "user_labels"],
  ["project", "app_engine", "2.0.0", "google_app_engine_application"],
  ["project", "policy_data", "2.0.0", "google_project_iam_member"],
  ["project", "skip_delete", "6.0.0", 'deletion_policy = "ABANDON"'],
  ["secret_manager_secret", "replication.*.automatic", "5.0.0", "auto {}"],
  ["service_account", "policy_data", "2.0.0", "google_service_account_iam_policy"],
  ["sql_database_instance", "settings.*.ip_configuration.*.require_ssl", "6.0.1", "ssl_mode"],
  ["storage_bucket", "bucket_policy_only", "4.0.0", "uniform_bucket_level_access"],
  ["storage_bucket", "predefined_acl", "2.0.0", "google_storage_bucket_acl"],
  [
    "storage_bucket",
    `${CONDITION}.is_live`,
    "3.0.0",
    "with_state",
    {
      // Google 1.x sent false where the argument was not set.
      when: (attributes) =>
        attributes
          .paths(CONDITION)
          .some(
            (path) => attributes.has(`${path}.is_live`) && attributes.text(`${path}.with_state`) !== "ANY",
          ),
      how: "True is `LIVE`. False is `ARCHIVED`, and so was a rule without the argument before 2.4.0. A rule without `with_state` now acts on live objects too, and may delete them.",
    },
  ],
  ["storage_bucket_object", "predefined_acl", "2.0.0", "google_storage_object_acl"],
];

export const replacedArguments = (): ArgumentAdvice[] =>
  rows().map(([types, path, since, replacement, more]) => ({
    kind: "removed",
    types: typesNamed(types),
    path,
    since,
    replacement,
    ...more,
  }));
