import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const AZURE_HOST = "127.0.0.1:8443";
export const NO_GUID = "00000000-0000-0000-0000-000000000000";

export const AZURE_CREDENTIALS = {
  metadata_host: AZURE_HOST,
  subscription_id: NO_GUID,
  tenant_id: NO_GUID,
  client_id: NO_GUID,
  client_secret: "dummy",
  use_cli: false,
  use_msi: false,
};

export const WITH_AZURE_MOCK = [
  process.execPath,
  "--import",
  createRequire(import.meta.url).resolve("tsx"),
  fileURLToPath(new URL("azure-mock.ts", import.meta.url)),
];
