import { describe, expect, it } from "vitest";
import { fixture, FIXTURES } from "../support/fixtures.js";
import { convert, MODERN } from "../support/states.js";
import { folderWith, harmed } from "./real.js";
import { CLOUD_PROVIDERS, SMALL_PROVIDERS, TODAY } from "./versions.js";

function planOf({ read }, state, today = "1.15") {
  const configuration = read("main.tf");
  const providers = Object.entries({ ...SMALL_PROVIDERS, ...CLOUD_PROVIDERS }).filter(([name]) =>
    configuration.includes(`resource "${name}_`),
  );
  const space = folderWith({ "main.tf": configuration, "terraform.tfstate": state });
  space.init(today, Object.fromEntries(providers));
  return space.plan(today, "-refresh=false");
}

/** Only a refresh or an apply can fill in what these lack, so they plan an update in place. */
const UPDATED_IN_PLACE = [
  "aws-framework",
  "google-project-variants",
  "local-before-permissions",
  "local-empty-file",
  "terraformer-style",
  "tls-certificates",
];

describe.each(TODAY)("%s", (today) => {
  it.each(FIXTURES.filter(({ read }) => read("main.tf")))("plans cleanly from $name", (one) => {
    const changes = planOf(one, one.read("expected-1.x.tfstate"), today);
    expect(UPDATED_IN_PLACE.includes(one.name) ? harmed(changes) : changes).toEqual([]);
  });
});

const replaced = (address) => ({ address, actions: ["delete", "create"] });
const lacking = (address, before) => ({ address, before: expect.objectContaining(before) });

/** For each rule: a fixture, and what the plan holds without the rule. */
const HARM = [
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

it.each(HARM)("without %s, %s comes to harm", (id, name, harm) => {
  const { text } = convert(fixture(name).input, { ...MODERN, skipRules: [id] });
  expect(planOf(fixture(name), text).find(({ address }) => address === harm.address)).toMatchObject(harm);
});
