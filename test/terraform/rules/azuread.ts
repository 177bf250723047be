import { NO_GUID } from "../../../scripts/sweep/plugin/azure.js";
import type { Proof } from "./proof.js";

const madeUp = { release: "0.11.0" };
const APPLICATION = { application_id: `/applications/${NO_GUID}` };
const PRINCIPAL = { service_principal_id: `/servicePrincipals/${NO_GUID}` };

const replaced = (name, reads): Proof => ({
  rule: `azuread-${name}-arguments`,
  madeUp,
  harm: "replaced",
  detail: Object.keys(reads)[0],
  reads,
});

export const azuread: Proof[] = [
  {
    rule: "azuread-application-upgrader",
    madeUp,
    old: { group_membership_claims: null },
    harm: "error",
    detail: "crashed",
  },
  {
    rule: "azuread-password-upgrader",
    madeUp,
    schemaVersion: 0,
    harm: "replaced",
    detail: "application_id",
    reads: { id: `${NO_GUID}/password/${NO_GUID}` },
  },
  {
    rule: "azuread-application-arguments",
    madeUp,
    harm: "updated",
    detail: "display_name",
    reads: { display_name: "myname" },
  },
  {
    rule: "azuread-group-arguments",
    madeUp,
    configuration: { display_name: "myname", security_enabled: true },
    harm: "updated",
    detail: "security_enabled",
    reads: { display_name: "myname" },
  },
  replaced("service-principal", { client_id: NO_GUID }),
  replaced("application-certificate", { encoding: "pem", ...APPLICATION }),
  replaced("application-password", APPLICATION),
  replaced("service-principal-certificate", { encoding: "pem", ...PRINCIPAL }),
  replaced("service-principal-password", PRINCIPAL),
];
