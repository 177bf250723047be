import { expect } from "vitest";

const replaced = (address) => ({ address, actions: ["delete", "create"] });
const lacking = (address, before) => ({ address, before: expect.objectContaining(before) });

/** For each rule: a fixture, and what the plan holds without the rule. */
export const FIXTURE_PROOFS = [
  [
    "google-bigtable-clusters",
    "google-bigtable-inline",
    lacking("google_bigtable_instance.main", { cluster: [] }),
  ],
  [
    "google-bigtable-clusters",
    "google-bigtable-cluster-set",
    lacking("google_bigtable_instance.main", { cluster: [expect.objectContaining({ cluster_id: null })] }),
  ],
  [
    "google-instance-group-manager",
    "google-igm-no-version",
    lacking("google_compute_instance_group_manager.web", { version: [] }),
  ],
  [
    "google-instance-group-manager",
    "google-igm-regional",
    lacking("google_compute_region_instance_group_manager.regional", { version: [] }),
  ],
  [
    "google-instance-group-manager",
    "google-igm-zonal",
    lacking("google_compute_instance_group_manager.web", { deletion_policy: null }),
  ],
  ["google-instance-template", "google-template-image", replaced("google_compute_instance_template.web")],
  [
    "google-instance-template",
    "google-template-id-reference",
    replaced("google_compute_instance_template.web"),
  ],
  [
    "google-project-app-engine",
    "google-project-app-engine",
    { address: "google_app_engine_application.main", actions: ["create"] },
  ],
  [
    "google-project-defaults",
    "google-project-app-engine",
    lacking("google_project.main", { effective_labels: null }),
  ],
  [
    "google-project-skip-delete",
    "google-project-app-engine",
    lacking("google_project.main", { deletion_policy: null }),
  ],
  [
    "google-sql-deletion-protection",
    "google-sql",
    lacking("google_sql_database_instance.main", { deletion_protection: null }),
  ],
  [
    "google-storage-notification",
    "google-storage-notification",
    replaced("google_storage_notification.uploads"),
  ],
  ["local-empty-file", "local-empty-file", replaced("local_file.marker")],
  ["local-file-permissions", "local-before-permissions", replaced("local_file.note")],
  ["random-pet-separator", "random-pet-separator", replaced("random_pet.name")],
  ["tls-certificates", "tls-certificates", replaced("tls_self_signed_cert.site")],
];
