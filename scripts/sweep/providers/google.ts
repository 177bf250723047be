import type { Subject, TypeSamples } from "../subject.js";
import { isObject, type Values } from "../values.js";

const PLACE: Readonly<Record<string, string>> = {
  project: "my-project",
  region: "us-central1",
  zone: "us-central1-a",
};

const COMPUTE = "https://www.googleapis.com/compute/v1/projects/my-project";
export const RING = "my-project/us-central1/ring";
export const RING_PATH = "projects/my-project/locations/us-central1/keyRings/ring";
const GUESSES: Readonly<Record<string, string>> = {
  ...PLACE,
  source_image: `${COMPUTE}/global/images/web`,
  key_ring: RING,
  map_id: "1",
  timeout: "60s",
};

/** The guide for 3.0.0 replaces `zone` and `region` with `location`. */
function portLocation(configuration: Values, old: Values): void {
  configuration.location ??= old.location || old.region || old.zone || null;
}

const each = (names: string, samples: TypeSamples): Record<string, TypeSamples> =>
  Object.fromEntries(names.split(" ").map((name) => [`google_${name}`, samples]));

export const google: Subject = {
  name: "google",
  old: [{ version: "1.20.0" }, { version: "2.18.1" }, { version: "3.90.0", isTyped: true }],
  today: "7.33.0",
  configuration: { ...PLACE, access_token: "dummy" },
  guess: (name) => GUESSES[name],
  types: {
    // Google has no such object without a name.
    ...each("compute_node_template cloud_tasks_queue", { always: ["name"] }),
    ...each("project_iam_binding project_iam_member", { values: { id: "my-project/roles/viewer" } }),
    google_bigtable_instance: {
      always: ["cluster.cluster_id", "cluster.zone"],
      never: ["cluster_id", "zone", "num_nodes"],
    },
    google_cloud_run_domain_mapping: { always: ["metadata.labels", "metadata.annotations"] },
    google_composer_environment: { values: { id: "my-project/us-central1/myname" } },
    google_compute_autoscaler: { values: { self_link: `${COMPUTE}/zones/us-central1-a/autoscalers/myname` } },
    google_compute_disk: {
      stored: (disk, { variant }) => {
        if (variant === "minimal") disk.disk_encryption_key = [];
      },
    },
    google_compute_image: { always: ["guest_os_features.type"] },
    google_compute_instance: {
      values: { self_link: `${COMPUTE}/zones/us-central1-a/instances/myname` },
      // The disk blocks went in 1.0.0. A proof has an instance with them.
      never: ["disk"],
    },
    google_compute_instance_template: {
      always: ["disk.disk_encryption_key.kms_key_self_link", "advanced_machine_features.threads_per_core"],
      stored: (template, { variant }) => {
        // It was computed, but a template has an address only if the configuration gives one.
        for (const one of [template.network_interface].flat().filter(isObject)) {
          for (const name of ["address", "network_ip"]) if (variant !== "full" && name in one) one[name] = "";
        }
      },
    },
    google_compute_per_instance_config: { values: { id: "my-project/us-central1-a/web/myname" } },
    google_compute_region_autoscaler: {
      values: { self_link: `${COMPUTE}/regions/us-central1/autoscalers/myname` },
    },
    google_compute_snapshot: {
      always: ["source_disk_encryption_key.raw_key"],
      stored: (snapshot, { variant }) => {
        if (variant === "minimal") snapshot.snapshot_encryption_key = [];
      },
    },
    google_container_cluster: {
      values: { enable_tpu: false, "private_cluster_config.enable_private_nodes": false },
      port: portLocation,
    },
    google_container_node_pool: { port: portLocation },
    google_dataproc_job: {
      always: ["hadoop_config.logging_config.driver_log_levels"],
      never: ["scheduling"],
    },
    google_kms_crypto_key: {
      values: { id: `${RING_PATH}/cryptoKeys/myname` },
      // The configuration refers to the ring's id, which is a path now.
      port: (key) => (key.key_ring = RING_PATH),
      stored: (key, { schemaVersion }) => {
        if (schemaVersion > 0) key.key_ring = RING_PATH;
      },
    },
    google_kms_key_ring: { values: { id: RING_PATH } },
    google_compute_router: { values: { "bgp.advertise_mode": "CUSTOM" }, always: ["bgp.advertise_mode"] },
    google_ml_engine_model: { always: ["default_version.name"] },
    google_notebooks_instance: { values: { data_disk_type: "PD_SSD" } },
    google_project: {
      values: { id: "my-project", project_id: "my-project" },
      // From 2.0.0 on, the block was only declared, and never read.
      stored: (project, { release }) => {
        if (release === "2.18.1") project.app_engine = [];
      },
    },
    google_app_engine_application: { values: { id: "my-project" } },
  },
};
