import { lacksText, never } from "../../advice.js";
import type { ArgumentAdvice } from "../../tables.js";
import { typesNamed } from "../shared.js";

/** Each is required now, and a value replaces an object that was created without one. */
const NOW_REQUIRED: readonly (readonly [type: string, path: string, since: string])[] = [
  ["bigquery_routine", "routine_type", "5.0.0"],
  ["dataproc_job", "scheduling.*.max_failures_total", "3.58.0"],
];

export const changedBehaviour = (): ArgumentAdvice[] => [
  ...NOW_REQUIRED.map(([type, path, since]): ArgumentAdvice => ({
    kind: "required",
    types: typesNamed(type),
    path,
    since,
    replaces: true,
    when: lacksText(path),
    how: "The object has no value for it, so refresh first and give the one that Google reports, or put it in `ignore_changes`.",
  })),
  {
    kind: "default-changed",
    types: ["google_compute_network"],
    path: "auto_create_subnetworks",
    since: "1.0.0",
    oldDefault: "false",
    replaces: true,
    // Releases from 1.3.0 on stored the project, and under them the configuration already had to say false.
    when: (attributes) => !attributes.isTrue("auto_create_subnetworks") && attributes.text("project") === "",
  },
  {
    kind: "default-changed",
    types: ["google_compute_instance_template"],
    path: "network_interface.*.network_ip",
    since: "2.0.0",
    // It was computed only to mirror `address`. A template has no address but the one that it was given.
    when: never,
  },
  {
    kind: "removed",
    types: ["google_container_cluster"],
    path: "ip_allocation_policy.*.use_ip_aliases",
    since: "3.0.0",
    when: (attributes) => attributes.has("ip_allocation_policy.0.use_ip_aliases"),
    how: "Where it is false, remove the whole block, which now means a VPC-native cluster.",
  },
  {
    kind: "required",
    types: ["google_container_cluster"],
    path: "master_auth.*.client_certificate_config",
    since: "4.0.0",
    when: (attributes) => attributes.has("master_auth.0.username"),
    how: "It is simplest to remove `master_auth`. If the block stays, `issue_client_certificate` must say whether the cluster has a client certificate, or the cluster is replaced.",
  },
  {
    kind: "required",
    types: ["google_compute_firewall"],
    path: "source_ranges",
    since: "4.0.0",
    when: (attributes) =>
      attributes.text("direction") !== "EGRESS" &&
      attributes.elementKeys("source_tags").length === 0 &&
      attributes.elementKeys("source_service_accounts").length === 0 &&
      attributes.paths("source_ranges.*").every((path) => attributes.text(path) === "0.0.0.0/0"),
    how: "An ingress rule that named no source was open to `0.0.0.0/0`.",
  },
  {
    kind: "required",
    types: ["google_storage_bucket"],
    path: "location",
    since: "4.0.0",
    when: (attributes) => attributes.text("location") === "US",
    how: "It used to default to `US`, and any other replaces the bucket.",
  },
  {
    kind: "required",
    types: ["google_sql_database_instance"],
    path: "database_version",
    since: "4.0.0",
    when: (attributes) => attributes.text("database_version") === "MYSQL_5_6",
    how: "It used to default to `MYSQL_5_6`.",
  },
  {
    kind: "meaning-changed",
    // The rules give these today's id. Any other object keeps its old id until it is created again.
    types: typesNamed(
      "compute_instance_group_manager compute_instance_template compute_region_instance_group_manager",
    ),
    path: "id",
    since: "3.0.0",
    replacement: "name",
  },
  {
    kind: "meaning-changed",
    types: ["google_project"],
    path: "id",
    since: "3.0.0",
    replacement: "project_id",
  },
  {
    kind: "meaning-changed",
    types: typesNamed("kms_crypto_key kms_key_ring"),
    path: "self_link",
    since: "4.0.0",
    replacement: "id",
    when: (attributes) => attributes.has("self_link"),
  },
  {
    kind: "meaning-changed",
    types: ["google_container_cluster"],
    path: "instance_group_urls",
    since: "4.0.0",
    replacement: "node_pool[*].managed_instance_group_urls",
    when: (attributes) => attributes.has("instance_group_urls"),
  },
];
