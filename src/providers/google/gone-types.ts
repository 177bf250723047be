import type { Rule } from "../rule.js";
import type { Succession } from "../tables.js";
import { typesNamed } from "./shared.js";

const IAM = ["_iam_binding", "_iam_member", "_iam_policy"];

const each = (names: string, succession: Succession): [string, Succession][] =>
  typesNamed(names).map((type) => [type, succession]);

/** google-beta has them as they were. */
export const movesToBeta = (): Rule[] =>
  ["config", ...IAM.map((kind) => `config${kind}`), "variable"].map((name) => ({
    id: `google-runtimeconfig-${name.replaceAll("_", "-")}-to-beta`,
    types: [`google_runtimeconfig_${name}`],
    since: "4.0.0",
    retype: { type: `google_runtimeconfig_${name}`, provider: "google-beta" },
    steps: [],
    todo: ["provider = google-beta"],
    summary: "moved it to the provider google-beta",
    harm: "The provider has no such type",
  }));

export const successors = (): Record<string, Succession> =>
  Object.fromEntries([
    ...each("project_services", {
      types: ["google_project_service"],
      how: "There is one for each service, with the id PROJECT/SERVICE. Don't destroy the old object, as that disables the services.",
    }),
    ...each("datastore_index", { types: ["google_firestore_index"] }),
    ...each("identity_platform_project_default_config", { types: ["google_identity_platform_config"] }),
    ...each("firebase_project_location", {
      types: typesNamed("app_engine_application firebase_storage_bucket firestore_database"),
    }),
    ...each("tpu_node", {
      types: ["google_tpu_v2_vm"],
      how: "It is in google-beta. A TPU VM is another kind of machine, so create one in place of the import.",
    }),
    ...each("notebooks_location", {
      types: [],
      how: "It never managed anything, so it is safe to take out.",
    }),
    ...["", ...IAM].flatMap((kind) => [
      ...each(`beyondcorp_application${kind}`, {
        types: [`google_beyondcorp_security_gateway_application${kind}`],
      }),
      ...each(`cloudiot_registry${kind}`, { types: [], how: "The provider has dropped all of Cloud IoT." }),
    ]),
    ...each("cloudiot_device", { types: [], how: "The provider has dropped all of Cloud IoT." }),
    ...each(
      `game_services_game_server_cluster game_services_game_server_config game_services_game_server_deployment
      game_services_game_server_deployment_rollout game_services_realm`,
      { types: [], how: "The provider has dropped all of Game Servers." },
    ),
  ]);
