import type { OpenBackend } from "../backend.js";
import { Settings } from "../backends/settings.js";
import { readAccess } from "./access.js";
import { connect } from "./connection.js";
import { eraOf } from "./era.js";
import { listWorkspaces, placeOf, readLayout } from "./layout.js";
import { readStorage } from "./storage.js";
import { s3Store } from "./store.js";

export const openS3: OpenBackend = async (values, context) => {
  const settings = new Settings(values, context);
  const era = eraOf(values);
  const layout = readLayout(settings, era);
  const storage = readStorage(settings, era);
  const access = await readAccess(settings, era);
  // These tune Terraform's own checks and retries.
  settings.ignore("max_retries", "retry_mode", "skip_credentials_validation", "skip_get_ec2_platforms");
  settings.ignore("skip_region_validation", "skip_requesting_account_id");
  settings.refuseRest();

  const connection = connect(access);
  return {
    workspaces: () => listWorkspaces(connection, layout),
    store: (workspace) => s3Store(connection, placeOf(layout, workspace), storage),
  };
};
