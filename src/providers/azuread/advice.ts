import type { ArgumentAdvice } from "../tables.js";

function gone(
  types: string[],
  since: string,
  successors: Record<string, string>,
  how?: string,
): ArgumentAdvice[] {
  return Object.entries(successors).map(([path, replacement]) => ({
    kind: "removed",
    types,
    since,
    path,
    replacement,
    how,
  }));
}

const APPLICATION = ["azuread_application"];
const PASSWORDS = ["azuread_application_password", "azuread_service_principal_password"];
const ID_IN_USE = "A role assignment or an access policy that takes it as a principal is replaced otherwise.";

export const advice = (): ArgumentAdvice[] => [
  ...gone(APPLICATION, "2.0.0", {
    "app_role.*.is_enabled": "enabled",
    available_to_other_tenants: "sign_in_audience",
    homepage: "web.homepage_url",
    logout_url: "web.logout_url",
    name: "display_name",
    oauth2_allow_implicit_flow: "web.implicit_grant.access_token_issuance_enabled",
    reply_urls: "web.redirect_uris",
  }),
  ...gone(
    APPLICATION,
    "2.0.0",
    { oauth2_permissions: "api.oauth2_permission_scope" },
    "Declare the `user_impersonation` scope that Azure made too, or the plan removes it.",
  ),
  {
    kind: "removed",
    types: APPLICATION,
    since: "2.0.0",
    path: "public_client",
    replacement: "fallback_public_client_enabled",
    when: (attributes) => attributes.isTrue("public_client"),
  },
  ...gone(
    ["azuread_application_certificate", "azuread_application_password"],
    "3.0.0",
    { application_object_id: "application_id" },
    "It takes the application's `id`.",
  ),
  ...gone(["azuread_group"], "2.0.0", { name: "display_name" }),
  ...gone(PASSWORDS, "2.0.0", { description: "display_name" }),
  ...gone(["azuread_service_principal"], "3.0.0", { application_id: "client_id" }),
  ...gone(["azuread_user"], "2.0.0", { immutable_id: "onpremises_immutable_id" }),
  {
    kind: "removed",
    types: PASSWORDS,
    since: "2.0.0",
    path: "value",
    // Today's provider stores it too, so only an object from before this argument can have been given one.
    when: (attributes) => !attributes.hasKey("rotate_when_changed"),
    how: "Azure makes new passwords itself. The state keeps this one, and references to it still work.",
  },
  {
    kind: "required",
    types: ["azuread_group"],
    since: "2.0.0",
    path: "security_enabled",
    snippet: ["security_enabled = true"],
  },
  { kind: "meaning-changed", types: APPLICATION, since: "2.44.0", path: "id", replacement: "object_id" },
  {
    kind: "meaning-changed",
    types: APPLICATION,
    since: "3.0.0",
    path: "application_id",
    replacement: "client_id",
  },
  {
    kind: "meaning-changed",
    types: ["azuread_group", "azuread_service_principal", "azuread_user"],
    since: "3.0.0",
    path: "id",
    replacement: "object_id",
    how: ID_IN_USE,
  },
];
