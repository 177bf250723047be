import type { OpenBackend } from "../backend.js";
import { Settings } from "../backends/settings.js";
import { readAccess } from "./access.js";
import { containerBackend } from "./container.js";

export const openAzurerm: OpenBackend = async (values, context) => {
  const settings = new Settings(values, context);
  const account = settings.required("storage_account_name");
  // The name becomes part of the host that is given the credentials.
  if (!/^[a-z\d]{3,24}$/i.test(account)) {
    throw settings.refusal("storage_account_name", "must be 3 to 24 letters and digits");
  }
  const container = settings.required("container_name");
  const key = settings.required("key");
  const takesSnapshots = settings.flag("snapshot", "ARM_SNAPSHOT") ?? false;
  const connect = readAccess(settings, account);
  settings.ignore("timeout_seconds");
  settings.refuseRest();
  return containerBackend(await connect(), { account, container, key, takesSnapshots });
};
