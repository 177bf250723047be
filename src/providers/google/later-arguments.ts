import { fillPerType, type ChangesByType } from "../per-type.js";
import type { Rule } from "../rule.js";
import type { Literal } from "../verbs.js";
import { copyLabels, typesNamed } from "./shared.js";

const DATAPROC = "cluster_config.*";

/**
 * Arguments that came after their type, and that replace an object which has no value for them. Each value is the one
 * that Google gave to whatever was created without the argument. An empty list says that the old provider chose nothing.
 */
const table = (): ChangesByType<Readonly<Record<string, Literal>>> => ({
  google_cloud_identity_group: { "3.67.0": { initial_group_config: "EMPTY" } },
  google_compute_address: { "1.2.0": { address_type: "EXTERNAL" } },
  google_compute_disk: { "4.67.0": { licenses: [] } },
  google_compute_ha_vpn_gateway: {
    "4.61.0": { stack_type: "IPV4_ONLY" },
    "5.40.0": { gateway_ip_version: "IPV4" },
  },
  google_compute_image: { "1.16.0": { licenses: [] }, "4.66.0": { storage_locations: [] } },
  google_compute_instance: {
    "2.15.0": { "boot_disk.*.mode": "READ_WRITE" },
    "4.59.0": { "scratch_disk.*.size": 375 },
  },
  google_compute_interconnect_attachment: { "3.72.0": { encryption: "NONE" } },
  google_compute_network_peering: { "3.27.0": { export_subnet_routes_with_public_ip: true } },
  google_compute_node_template: { "3.61.0": { cpu_overcommit_type: "NONE" } },
  google_compute_region_backend_service: { "2.6.0": { load_balancing_scheme: "INTERNAL" } },
  google_compute_region_disk: { "4.67.0": { licenses: [] } },
  google_compute_region_instance_group_manager: { "1.7.0": { distribution_policy_zones: [] } },
  google_compute_router_nat: {
    "5.25.0": { endpoint_types: ["ENDPOINT_TYPE_VM"] },
    "6.30.0": { type: "PUBLIC" },
  },
  google_compute_snapshot: { "3.39.0": { storage_locations: [] } },
  google_container_cluster: { "1.2.0": { enable_kubernetes_alpha: false } },
  google_dataproc_cluster: {
    "1.5.0": { [`${DATAPROC}.gce_cluster_config.*.internal_ip_only`]: false },
    "1.17.0": {
      [`${DATAPROC}.master_config.*.disk_config.*.boot_disk_type`]: "pd-standard",
      [`${DATAPROC}.worker_config.*.disk_config.*.boot_disk_type`]: "pd-standard",
    },
    "2.0.0": { [`${DATAPROC}.preemptible_worker_config.*.disk_config.*.boot_disk_type`]: "pd-standard" },
    "4.14.0": { [`${DATAPROC}.preemptible_worker_config.*.preemptibility`]: "PREEMPTIBLE" },
  },
  google_dns_managed_zone: { "2.4.0": { visibility: "public" } },
  google_filestore_instance: {
    "4.4.0": { "networks.*.connect_mode": "DIRECT_PEERING" },
    "6.10.0": { protocol: "NFS_V3" },
  },
  google_firestore_index: { "5.1.0": { api_scope: "ANY_API" }, "6.30.0": { multikey: false } },
  google_monitoring_uptime_check_config: { "3.29.0": { "http_check.*.request_method": "GET" } },
  google_redis_instance: {
    "3.14.0": { connect_mode: "DIRECT_PEERING" },
    "3.73.0": { transit_encryption_mode: "DISABLED" },
  },
  google_secret_manager_secret_version: { "6.23.0": { secret_data_wo_version: 0 } },
});

export const laterArguments = (): Rule[] => [
  ...fillPerType(table()),
  {
    id: "google-label-copies",
    // Their labels can't be updated. Other types get the copies from an update in place.
    types: typesNamed("dataproc_job bigquery_job dataproc_workflow_template ml_engine_model"),
    since: "5.0.0",
    steps: [copyLabels],
    summary: "copied its labels to effective_labels and terraform_labels",
    harm: "The object is replaced",
  },
];
