// conda-forge has no google-beta. It is generated from the same source as google, with the same version numbers, so
// its catalogue is that of google with the differences here, which were read in its source at the release tags.
import type { Removal } from "../../src/providers/catalogue/catalogue.js";
import type { Facts } from "./write.js";

const withIam = (type: string): string[] =>
  ["binding", "member", "policy"].map((kind) => `${type}_iam_${kind}`);

/** All the resource types that google-beta has removed. */
const GONE: readonly (Removal & { types: string[] })[] = [
  { lastIn: "2.20.3", removedIn: "3.0.0", types: ["google_project_services"] },
  { lastIn: "3.74.0", removedIn: "3.75.0", types: withIam("google_privateca_certificate_authority") },
  {
    lastIn: "4.85.0",
    removedIn: "5.0.0",
    types: [
      "google_cloudiot_device",
      "google_cloudiot_registry",
      ...withIam("google_cloudiot_registry"),
      "google_firebase_project_location",
      "google_game_services_game_server_cluster",
      "google_game_services_game_server_config",
      "google_game_services_game_server_deployment",
      "google_game_services_game_server_deployment_rollout",
      "google_game_services_realm",
    ],
  },
  {
    lastIn: "5.45.2",
    removedIn: "6.0.0",
    types: ["google_datastore_index", "google_identity_platform_project_default_config"],
  },
  {
    lastIn: "6.50.0",
    removedIn: "7.0.0",
    types: [
      "google_beyondcorp_application",
      ...withIam("google_beyondcorp_application"),
      "google_notebooks_location",
      "google_tpu_node",
    ],
  },
];

/** The arguments that google has removed and google-beta still has. */
const KEPT: Readonly<Record<string, readonly string[]>> = {
  google_compute_instance_group_manager: ["update_policy.*.min_ready_sec"],
  google_compute_instance_template: ["enable_display"],
  google_compute_region_instance_group_manager: ["update_policy.*.min_ready_sec"],
  google_container_cluster: ["pod_security_policy_config"],
  google_vertex_ai_endpoint: ["private_service_connect_config.*.enable_secure_private_service_connect"],
};

export function betaFacts(google: ReadonlyMap<string, Facts>): Map<string, Facts> {
  const facts = new Map<string, Facts>();
  for (const [type, { changes, ...rest }] of google) {
    const shared = changes?.filter(({ path }) => !KEPT[type]?.includes(path));
    facts.set(type, { ...rest, removal: undefined, changes: shared });
  }
  for (const { types, ...removal } of GONE) {
    for (const type of types) facts.set(type, { ...facts.get(type), removal });
  }
  return facts;
}
