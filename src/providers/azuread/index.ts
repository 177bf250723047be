import { ruleId } from "../per-type.js";
import type { Rule, Verb } from "../rule.js";
import type { ProviderTables } from "../tables.js";
import { copy, fill, rewrite, stamp } from "../verbs.js";
import { advice } from "./advice.js";

const REPLACED = "Without a refresh, the object is replaced";

/** A credential's id starts with the object id of its owner, which the provider now refers to by a path. */
function owner(path: string, collection: string): Verb {
  return ({ attributes }) => {
    const [objectId] = attributes.text("id").split("/");
    if (!objectId || attributes.text(path).startsWith("/")) return undefined;
    return { values: { [path]: `/${collection}/${objectId}` }, needsRelease: "3.0.0" };
  };
}

const application = owner("application_id", "applications");
const servicePrincipal = owner("service_principal_id", "servicePrincipals");

function credential(type: string, ...steps: Verb[]): Rule {
  return {
    id: ruleId(type, "arguments"),
    types: [type],
    since: "3.0.0",
    steps,
    summary: "stored its owner and its other arguments as the provider now has them",
    harm: type.endsWith("certificate") ? "The certificate is replaced, even after a refresh" : REPLACED,
  };
}

const rules = (): Rule[] => [
  {
    id: "azuread-application-upgrader",
    types: ["azuread_application"],
    since: "2.0.0",
    schemaVersions: [0],
    steps: [fill({ group_membership_claims: "" })],
    summary: "stored that it has no group claims",
    harm: "The provider crashes",
  },
  // The upgrader reads flat attributes by a schema without `application_id`. Release 0.9.0 wrote the new id unstamped.
  {
    id: "azuread-password-upgrader",
    types: ["azuread_application_password", "azuread_service_principal_password"],
    since: "0.10.0",
    schemaVersions: [0],
    steps: [rewrite("id", (id) => id.replace(/^([^/]+)\/([^/]+)$/, "$1/password/$2")), stamp(1)],
    summary: "did the work of the provider's upgrader",
    harm: "The provider refuses the id, or empties the password's owner",
  },
  {
    id: "azuread-application-arguments",
    types: ["azuread_application"],
    since: "2.0.0",
    steps: [copy("name", "display_name")],
    summary: "copied its name to `display_name`",
    harm: "Without a refresh, the plan shows an update",
  },
  {
    id: "azuread-group-arguments",
    types: ["azuread_group"],
    since: "2.0.0",
    // Releases without these arguments made only security groups.
    steps: [copy("name", "display_name"), fill({ mail_enabled: false, security_enabled: true })],
    summary: "stored its name and kind as today's arguments have them",
    harm: "Without a refresh, the plan shows an update",
  },
  {
    id: "azuread-service-principal-arguments",
    types: ["azuread_service_principal"],
    since: "2.44.0",
    steps: [copy("application_id", "client_id")],
    summary: "copied its application's id to `client_id`",
    harm: REPLACED,
  },
  credential("azuread_application_certificate", application, fill({ encoding: "pem" })),
  credential("azuread_application_password", application, copy("description", "display_name")),
  credential("azuread_service_principal_certificate", servicePrincipal, fill({ encoding: "pem" })),
  credential("azuread_service_principal_password", servicePrincipal, copy("description", "display_name")),
];

export const azuread = (): ProviderTables => ({
  rules: rules(),
  successors: {
    azuread_application_oauth2_permission: { types: ["azuread_application_permission_scope"] },
    azuread_application_oauth2_permission_scope: { types: ["azuread_application_permission_scope"] },
  },
  advice: advice(),
});
