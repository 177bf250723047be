import { posix } from "node:path";
import type { OpenBackend } from "../backend.js";
import { Settings } from "../backends/settings.js";
import { workspacesAmong } from "../backends/workspaces.js";
import { Bucket, type Encryption } from "./bucket.js";
import { readCredentials } from "./credentials.js";
import { pathOrContents } from "./path-or-contents.js";
import { gcsStore } from "./store.js";

const SUFFIX = ".tfstate";

export const openGcs: OpenBackend = (values, context) => {
  const settings = new Settings(values, context);
  const name = settings.required("bucket");
  const prefix = (settings.text("prefix") ?? "").replace(/^\/+/, "").replace(/[^/]$/, "$&/");
  // Until 0.15, this could name the default workspace's object outright.
  const path = (settings.text("path") ?? "").replace(/^\/+/, "");
  const universe = settings.text("universe_domain", "GOOGLE_BACKEND_UNIVERSE_DOMAIN") ?? "googleapis.com";
  if (!/^[a-z][a-z\d-]*(\.[a-z][a-z\d-]*)+$/i.test(universe)) {
    throw settings.refusal("universe_domain", "must be a domain name");
  }
  const encryption = readEncryption(settings);
  const endpoint = readEndpoint(settings, universe);
  const authorize = readCredentials(settings, universe);
  settings.ignore("project", "region");
  settings.refuseRest();

  const bucket = new Bucket(name, endpoint, authorize, { env: context.env });
  return {
    workspaces: async () => workspacesAmong(await bucket.list(prefix), prefix, SUFFIX),
    store: (workspace) => {
      const object = workspace === "default" && path !== "" ? path : posix.join(prefix, workspace + SUFFIX);
      return gcsStore(bucket, object, workspace, encryption);
    },
  };
};

function readEndpoint(settings: Settings, universe: string): URL {
  if (settings.context.env.STORAGE_EMULATOR_HOST) {
    throw settings.refusal("STORAGE_EMULATOR_HOST", "is not implemented, but storage_custom_endpoint is");
  }
  const variables = ["GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT", "GOOGLE_STORAGE_CUSTOM_ENDPOINT"];
  return (
    settings.url("storage_custom_endpoint", ...variables) ??
    new URL(`https://storage.${universe}/storage/v1/`)
  );
}

function readEncryption(settings: Settings): Encryption {
  const kmsKeyName = settings.text("kms_encryption_key", "GOOGLE_KMS_ENCRYPTION_KEY");
  const given = settings.text("encryption_key", "GOOGLE_ENCRYPTION_KEY");
  if (given === undefined) return { kmsKeyName };
  if (kmsKeyName !== undefined) {
    throw settings.refusal("encryption_key", "can't be used with kms_encryption_key");
  }

  const base64 = pathOrContents(settings, "encryption_key", given).replace(/[\r\n]/g, "");
  if (!/^[A-Za-z\d+/]{43}=$/.test(base64)) {
    throw settings.refusal("encryption_key", "must be 32 bytes in base64, or a file that holds them");
  }
  return { customerKey: Buffer.from(base64, "base64") };
}
