import { AZURE_CREDENTIALS, NO_GUID, WITH_AZURE_MOCK } from "../plugin/azure.js";
import type { Subject } from "../subject.js";

export const azuread: Subject = {
  name: "azuread",
  old: [{ version: "0.11.0", configuration: null }],
  today: "3.8.0",
  configuration: AZURE_CREDENTIALS,
  wrapper: WITH_AZURE_MOCK,
  guess: (name) => (/(^|_)id$/.test(name) ? NO_GUID : undefined),
  types: {},
};
