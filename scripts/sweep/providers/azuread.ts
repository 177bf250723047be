import { AZURE_CREDENTIALS, NO_GUID, WITH_AZURE_MOCK } from "../plugin/azure.js";
import type { Subject, TypeSamples } from "../subject.js";

const PASSWORD: TypeSamples = {
  stored(object, { schemaVersion }) {
    object.id = schemaVersion === 0 ? `${NO_GUID}/${NO_GUID}` : `${NO_GUID}/password/${NO_GUID}`;
  },
};

/** The configuration refers to the owner's `id`, which has become a path. */
const FOLLOWS_OWNER: TypeSamples = {
  port(configuration) {
    configuration.service_principal_id = `/servicePrincipals/${NO_GUID}`;
  },
};

export const azuread: Subject = {
  name: "azuread",
  old: [{ version: "0.11.0", configuration: null }],
  today: "3.8.0",
  configuration: AZURE_CREDENTIALS,
  wrapper: WITH_AZURE_MOCK,
  guess: (name) => (/(^|_)id$/.test(name) ? NO_GUID : undefined),
  types: {
    // The upgrader moves this to `fallback_public_client_enabled`, and the name now belongs to a block.
    azuread_application: { never: ["public_client"] },
    azuread_application_certificate: { values: { id: `${NO_GUID}/certificate/${NO_GUID}` } },
    azuread_application_password: {
      ...PASSWORD,
      port: (configuration) => {
        configuration.application_id = `/applications/${NO_GUID}`;
      },
    },
    azuread_group_member: { values: { id: `${NO_GUID}/member/${NO_GUID}` } },
    azuread_service_principal_certificate: {
      ...FOLLOWS_OWNER,
      values: { id: `${NO_GUID}/certificate/${NO_GUID}` },
    },
    azuread_service_principal_password: { ...PASSWORD, ...FOLLOWS_OWNER },
  },
};
