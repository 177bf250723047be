import { RING, RING_PATH } from "../../../scripts/sweep/providers/google.js";
import type { Proof } from "./proof.js";

const COMPUTE = "https://www.googleapis.com/compute/v1/projects/my-project";
const ZONE = `${COMPUTE}/zones/us-central1-a`;
const V1 = { release: "1.20.0" };
const V1_BLOCKS = { release: "1.20.0", variant: "blocks" } as const;
const V2 = { release: "2.18.1" };
const V3 = { release: "3.90.0" };

/** By type: the old object, the argument that replaces it, and what a still earlier release didn't store. */
const DEFAULTS: [string, Proof["madeUp"], string, string?][] = [
  ["cloud_identity_group", V3, "initial_group_config", "initial_group_config"],
  ["compute_address", V1, "address_type", "address_type"],
  ["compute_disk", V1, "licenses"],
  ["compute_ha_vpn_gateway", V3, "stack_type"],
  ["compute_image", V1, "storage_locations"],
  ["compute_instance", V1, "boot_disk.mode"],
  ["compute_interconnect_attachment", V1, "encryption"],
  ["compute_network_peering", V1, "export_subnet_routes_with_public_ip"],
  ["compute_node_template", V2, "cpu_overcommit_type"],
  ["compute_region_backend_service", V1, "load_balancing_scheme"],
  ["compute_region_disk", V1, "licenses"],
  ["compute_router_nat", V1, "type"],
  ["compute_snapshot", V1, "storage_locations"],
  ["container_cluster", V1, "enable_kubernetes_alpha", "enable_kubernetes_alpha"],
  ["dataproc_cluster", V1_BLOCKS, "preemptibility"],
  ["dns_managed_zone", V1, "visibility"],
  ["filestore_instance", V1, "protocol"],
  ["firestore_index", V2, "api_scope"],
  ["monitoring_uptime_check_config", V1_BLOCKS, "request_method"],
  ["redis_instance", V1, "connect_mode"],
  ["secret_manager_secret_version", V3, "secret_data_wo_version", "secret_data_wo_version"],
];

const replaced = (rule: string, detail: string, rest: Partial<Proof>): Proof => ({
  rule: `google-${rule}`,
  harm: "replaced",
  detail,
  ...rest,
});

const defaults = DEFAULTS.map(([type, madeUp, detail, lacking]) =>
  replaced(`${type.replaceAll("_", "-")}-defaults`, detail, {
    madeUp,
    ...(lacking && { old: { [lacking]: null } }),
  }),
);

const places: Proof[] = [
  replaced("place-from-link", "project", {
    type: "google_compute_network",
    madeUp: V1,
    old: { project: null, self_link: `${COMPUTE}/global/networks/myname` },
  }),
  replaced("place-from-link", "zone", { type: "google_compute_autoscaler", madeUp: V1 }),
  replaced("project-from-id", "project", { madeUp: V1 }),
  replaced("project-from-owner", "project", {
    madeUp: V1,
    beside: {
      google_sql_database_instance: {
        id: "myinstance",
        name: "myinstance",
        self_link: "https://www.googleapis.com/sql/v1beta4/projects/my-project/instances/myinstance",
      },
    },
  }),
  replaced("project-unknown", "project", { madeUp: V1, old: { project: null }, onlyWarns: true }),
  replaced("composer-region", "region", { madeUp: V1 }),
  replaced("per-instance-config-zone", "zone", { madeUp: V3 }),
];

const CLUSTER = {
  id: "main",
  name: "main",
  project: "my-project",
  zone: "europe-west1-b",
  initial_node_count: "3",
  network: "default",
  "node_pool.#": "0",
};
const cluster = (rule: string, detail: string, old: Proof["old"], more: Proof["configuration"]): Proof =>
  replaced(rule, detail, {
    schemaVersion: 1,
    old: { ...CLUSTER, ...old },
    configuration: { name: "main", location: "europe-west1-b", initial_node_count: 3, ...more },
  });

const container: Proof[] = [
  cluster("container-location", "location", {}, {}),
  replaced("container-location", "location", {
    type: "google_container_node_pool",
    madeUp: V1,
    old: { id: "us-central1-a/main/myname", zone: "us-central1-a" },
  }),
  cluster(
    "container-client-certificate",
    "client_certificate_config",
    { "master_auth.#": "1", "master_auth.0.client_certificate": "Y2VydGlmaWNhdGU=" },
    { master_auth: [{ client_certificate_config: [{ issue_client_certificate: true }] }] },
  ),
  cluster(
    "container-private-cluster",
    "private_cluster_config",
    { private_cluster: "true", master_ipv4_cidr_block: "10.1.0.0/28" },
    { private_cluster_config: [{ enable_private_nodes: true, master_ipv4_cidr_block: "10.1.0.0/28" }] },
  ),
];

const FUNCTION = { id: "my-project/us-central1/f", name: "f", project: "my-project", region: "us-central1" };
const trigger = (event_type: string): Proof["configuration"] => ({
  name: "f",
  runtime: "nodejs6",
  event_trigger: [{ event_type, resource: "uploads" }],
});

const renamed: Proof[] = [
  replaced("network-ip", "network_ip", {
    schemaVersion: 1,
    old: {
      id: "web",
      name: "web",
      project: "my-project",
      machine_type: "e2-small",
      can_ip_forward: "false",
      "network_interface.#": "1",
      "network_interface.0.address": "10.0.0.4",
    },
    configuration: { machine_type: "e2-small", network_interface: [{ network_ip: "10.0.0.4" }] },
  }),
  replaced("encryption-keys", "disk_encryption_key", {
    madeUp: V1,
    old: { disk_encryption_key_raw: "a2V5" },
    configuration: { name: "myname", disk_encryption_key: [{ raw_key: "a2V5" }] },
  }),
  replaced("function-trigger", "event_type", {
    old: { ...FUNCTION, trigger_bucket: "uploads" },
    configuration: trigger("providers/cloud.storage/eventTypes/object.change"),
  }),
  replaced("function-trigger", "event_type", {
    old: { ...FUNCTION, trigger_topic: "uploads" },
    configuration: trigger("google.pubsub.topic.publish"),
    onlyWarns: true,
  }),
];

const projects: Proof[] = [
  {
    rule: "google-project-policy-data",
    old: { id: "my-project", name: "Mine", policy_data: '{"bindings":[]}' },
    configuration: { project_id: "my-project", name: "Mine", deletion_policy: "ABANDON" },
    harm: "needs-cloud",
  },
  {
    rule: "google-project-iam-policy-merged",
    old: { id: "my-project", project: "my-project", policy_data: "{}", restore_policy: '{"bindings":[]}' },
    harm: "unmanaged",
    detail: "restore_policy",
    onlyWarns: true,
  },
  {
    rule: "google-project-metadata-id",
    madeUp: V1,
    old: { id: "common_metadata" },
    harm: "misread",
    reads: { id: "my-project" },
  },
];

const GRANT = { role: "roles/viewer", member: "group:ops@example.com" };

const upgraders: Proof[] = [
  { rule: "google-address-schema", madeUp: V1, schemaVersion: 1, harm: "error", detail: "newer" },
  {
    rule: "google-instance-disks",
    schemaVersion: 2,
    old: {
      id: "web",
      name: "web",
      zone: "us-central1-a",
      machine_type: "n1-standard-1",
      self_link: `${ZONE}/instances/web`,
      "disk.#": "3",
      "disk.0.image": "debian-cloud/debian-8",
      "disk.0.auto_delete": "true",
      "disk.0.size": "0",
      "disk.1.scratch": "true",
      "disk.1.type": "local-ssd",
      "disk.2.disk": "data",
      "network_interface.#": "1",
      "network_interface.0.network": "default",
      "service_account.#": "1",
      "service_account.0.scopes.#": "1",
      "service_account.0.scopes.0": "https://www.googleapis.com/auth/compute.readonly",
    },
    configuration: {
      name: "web",
      machine_type: "n1-standard-1",
      boot_disk: [{ initialize_params: [{ image: "debian-cloud/debian-8" }] }],
      scratch_disk: [{ interface: "SCSI" }],
      attached_disk: [{ source: "data" }],
      network_interface: [{ network: "default" }],
      service_account: [{ scopes: ["compute-ro"] }],
    },
    reads: { attached_disk: [{ source: `${ZONE}/disks/data` }] },
    harm: "needs-cloud",
  },
  {
    rule: "google-instance-template-restart",
    madeUp: V1,
    schemaVersion: 0,
    old: { automatic_restart: "false" },
    harm: "error",
    detail: "differing values",
  },
  replaced("filestore-schema", "protocol", { madeUp: V1 }),
  replaced("kms-crypto-key-schema", "purpose", { madeUp: V1 }),
  {
    rule: "google-kms-ids",
    madeUp: V1,
    old: { id: RING },
    harm: "misread",
    reads: { id: RING_PATH },
  },
  ...[
    ["key_ring", ""],
    ["crypto_key", "/key"],
  ].map(([name, key]) =>
    replaced(`kms-${name.replace("_", "-")}-reference`, `${name}_id`, {
      old: { id: "grant", [`${name}_id`]: RING + key, ...GRANT },
      beside: { [`google_kms_${name}`]: { id: RING + key } },
      configuration: { [`${name}_id`]: RING_PATH + key.replace("/", "/cryptoKeys/"), ...GRANT },
    }),
  ),
  { rule: "google-bigtable-table-iam", madeUp: V3, old: {}, harm: "emptied", detail: "role" },
  {
    rule: "google-cloudbuild-arguments",
    madeUp: { ...V1, variant: "full" },
    old: { "build.0.step.0.args": "build ." },
    harm: "emptied",
    detail: "args",
    reads: { build: [{ step: [{ args: ["build", "."] }] }] },
  },
  {
    rule: "google-cloudbuild-disabled",
    madeUp: V1,
    old: { disabled: "" },
    harm: "error",
    detail: "disabled",
  },
  {
    rule: "google-storage-notification-old-schema",
    old: {
      id: "uploads/notificationConfigs/1",
      bucket: "uploads",
      notification_id: "1",
      payload_format: "JSON_API_V1",
      topic: "//pubsub.googleapis.com/projects/my-project/topics/uploads",
    },
    configuration: {
      bucket: "uploads",
      payload_format: "JSON_API_V1",
      topic: "projects/my-project/topics/uploads",
    },
    harm: "error",
    detail: "flatmap states cannot be unmarshaled",
  },
];

export const google: Proof[] = [
  ...defaults,
  replaced("compute-region-instance-group-manager-defaults", "distribution_policy_zones", {
    old: { id: "web", name: "web", base_instance_name: "web", project: "my-project", region: "us-central1" },
  }),
  replaced("label-copies", "effective_labels", { madeUp: V1 }),
  ...places,
  ...container,
  ...renamed,
  ...projects,
  ...upgraders,
];
