import type { Rule, StoredObject, Verb } from "../rule.js";
import { derive, only, since, warn } from "../verbs.js";
import { placeInLink, storePlace, typesNamed, type Place } from "./shared.js";

// Until 1.3.0, and for some types much longer, an object had a project, region or zone only if its configuration
// named one. From 5.0.0 on, the provider compares these with its own settings while it plans.

/** Each has a link or an id with its places in it. */
const LINKED = `
  bigquery_dataset bigquery_table compute_address compute_autoscaler compute_backend_bucket compute_backend_service
  compute_disk compute_firewall compute_forwarding_rule compute_global_address compute_global_forwarding_rule
  compute_health_check compute_http_health_check compute_https_health_check compute_image compute_instance
  compute_instance_group compute_network compute_region_autoscaler compute_region_backend_service compute_route
  compute_router compute_snapshot compute_ssl_certificate compute_subnetwork compute_target_http_proxy
  compute_target_https_proxy compute_target_pool compute_target_ssl_proxy compute_target_tcp_proxy compute_url_map
  compute_vpn_gateway compute_vpn_tunnel pubsub_subscription pubsub_topic service_account sourcerepo_repository
  sql_database sql_database_instance`;

/** The old id of each starts with its project. */
const PROJECT_FIRST = `
  project_iam_member project_iam_audit_config project_iam_binding project_iam_policy project_service
  filestore_instance kms_key_ring spanner_database spanner_instance`;

/** By type: the attribute that names the object that it is part of, and that object's type. */
const OWNERS: Readonly<Record<string, readonly [attribute: string, type: string]>> = {
  google_sql_ssl_cert: ["instance", "google_sql_database_instance"],
  google_sql_user: ["instance", "google_sql_database_instance"],
  google_bigtable_table: ["instance_name", "google_bigtable_instance"],
  google_compute_router_peer: ["router", "google_compute_router"],
  google_container_node_pool: ["cluster", "google_container_cluster"],
  google_dns_record_set: ["managed_zone", "google_dns_managed_zone"],
};

/** Nothing in one of these tells its project. */
const UNPLACED = `
  dns_managed_zone bigtable_instance compute_project_metadata_item dataproc_cluster`;

/** The part of an id such as `PROJECT/ZONE/NAME`. An id that is a path has none. */
const fromId = (place: Place, position: number): Verb =>
  derive(place, ({ attributes }) => {
    const id = attributes.text("id");
    return id.startsWith("projects/") ? "" : (id.split("/")[position] ?? "");
  });

function ownersProject({ type, attributes, stateFind }: StoredObject): string {
  const [attribute = "", ownerType = ""] = OWNERS[type] ?? [];
  const owner = stateFind(ownerType, "name", attributes.text(attribute));
  return owner ? owner.text("project") || placeInLink(owner, "project") : "";
}

const warnIfUnplaced = (): Verb =>
  since(
    "5.0.0",
    only(
      ({ attributes }) => attributes.text("project") === "",
      warn(
        "the state doesn't say which project the object is in, so a plan without a refresh replaces it",
        "Keep the provider's project as it was, and run `terraform apply -refresh-only` first",
      ),
    ),
  );

const HARM = "The object is replaced";

export const places = (): Rule[] => [
  {
    id: "google-place-from-link",
    types: typesNamed(LINKED),
    since: "1.5.0",
    steps: [storePlace("project"), storePlace("region"), storePlace("zone")],
    summary: "stored the project, region or zone that its link names",
    harm: HARM,
  },
  {
    id: "google-project-from-id",
    types: typesNamed(PROJECT_FIRST),
    since: "1.5.0",
    steps: [fromId("project", 0)],
    summary: "stored the project that its id names",
    harm: HARM,
  },
  {
    id: "google-project-from-owner",
    types: Object.keys(OWNERS),
    since: "2.3.0",
    steps: [derive("project", ownersProject), warnIfUnplaced()],
    summary: "stored the project of the object that it is part of",
    harm: HARM,
  },
  {
    id: "google-project-unknown",
    types: typesNamed(UNPLACED),
    since: "5.0.0",
    steps: [warnIfUnplaced()],
    summary: "warned that only a refresh can tell its project",
    harm: "The object is replaced without a warning",
  },
  {
    id: "google-composer-region",
    types: ["google_composer_environment"],
    since: "1.18.0",
    steps: [
      fromId("region", 1),
      derive("region", ({ attributes }) => /\/locations\/([^/]+)\//.exec(attributes.text("id"))?.[1] ?? ""),
    ],
    summary: "stored the region that its id names",
    harm: HARM,
  },
  {
    id: "google-per-instance-config-zone",
    types: ["google_compute_per_instance_config"],
    since: "3.43.0",
    steps: [fromId("zone", 1)],
    summary: "stored the zone that its id names",
    harm: HARM,
  },
];
