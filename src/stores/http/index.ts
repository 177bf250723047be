import type { OpenBackend } from "../backend.js";
import { Settings } from "../backends/settings.js";
import { httpStore, type HttpConfig } from "./store.js";

export const openHttp: OpenBackend = (values, context) => {
  const settings = new Settings(values, context);
  const config = readConfig(settings);
  return {
    workspaces: () => Promise.resolve(["default"]),
    store: (workspace) => {
      if (workspace === "default") return httpStore(config);
      throw settings.refusal("address", "names one state, since the http backend has no workspaces");
    },
  };
};

function readConfig(settings: Settings): HttpConfig {
  const variable = (name: string): string => `TF_HTTP_${name.toUpperCase()}`;
  const text = (name: string): string | undefined => settings.text(name, variable(name));
  const url = (name: string): URL | undefined => settings.url(name, variable(name));

  const address = url("address");
  if (!address) throw settings.refusal("address", "is missing");
  const [lock, unlock] = [url("lock_address"), url("unlock_address")];
  const [lockMethod, unlockMethod] = [text("lock_method") ?? "LOCK", text("unlock_method") ?? "UNLOCK"];
  if (lock && !unlock) {
    throw settings.refusal("unlock_address", "is missing, so a lock could not be released");
  }

  // Only OpenTofu has `headers`.
  const headers = { ...settings.map("headers") };
  const [username, password = ""] = [text("username"), text("password")];
  if (username !== undefined) {
    headers.authorization = `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
  }
  const config: HttpConfig = {
    update: { url: address, method: text("update_method") ?? "POST" },
    locking: lock &&
      unlock && { lock: { url: lock, method: lockMethod }, unlock: { url: unlock, method: unlockMethod } },
    headers,
    transport: {
      env: settings.context.env,
      ca: text("client_ca_certificate_pem"),
      cert: text("client_certificate_pem"),
      key: text("client_private_key_pem"),
      isInsecure: settings.flag("skip_cert_verification"),
    },
  };
  settings.ignore("retry_max", "retry_wait_min", "retry_wait_max");
  settings.refuseRest();
  return config;
}
