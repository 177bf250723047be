// Runs the command in its arguments beside a stand-in for Azure's sign-in, without which azurerm and azuread
// can't be configured. It runs inside the provider's network namespace, and refuses every other request.
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { resolve } from "node:path";
import { AZURE_HOST, NO_GUID } from "./azure.js";

const ORIGIN = `https://${AZURE_HOST}`;

const claims = { aud: ORIGIN, tid: NO_GUID, oid: NO_GUID, appid: NO_GUID, exp: 2 ** 32 };
const token = [{ alg: "none" }, claims, ""]
  .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
  .join(".");

const CLOUD = {
  name: "AzureCloud",
  resourceManager: `${ORIGIN}/`,
  microsoftGraphResourceId: `${ORIGIN}/`,
  graph: `${ORIGIN}/`,
  authentication: { loginEndpoint: ORIGIN, audiences: [ORIGIN], tenant: "common", identityProvider: "AAD" },
  suffixes: { storage: "core.windows.net", keyVaultDns: "vault.azure.net", mhsmDns: "managedhsm.azure.net" },
};

function answer(path: string): object | undefined {
  if (path.startsWith("/metadata/endpoints")) return path.includes("2020-06-01") ? [CLOUD] : CLOUD;
  if (path.includes("/oauth2/")) return { access_token: token, token_type: "Bearer", expires_in: 86_400 };
  return /^\/+subscriptions\/[^/]+\/providers\?/.test(path) ? { value: [] } : undefined;
}

const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
const subject = "-subj /CN=mock -addext subjectAltName=IP:127.0.0.1";
execFileSync("openssl", `${request} ${subject}`.split(" "), { stdio: "ignore" });

const { hostname, port } = new URL(ORIGIN);
createServer({ key: readFileSync("key.pem"), cert: readFileSync("cert.pem") }, ({ url = "" }, response) => {
  const body = answer(url);
  response.writeHead(body ? 200 : 400, { "content-type": "application/json" });
  response.end(JSON.stringify(body ?? { error: { code: "Offline", message: "no cloud is reachable" } }));
}).listen(Number(port), hostname, () => {
  const [file = "", ...args] = process.argv.slice(2);
  const env = { ...process.env, SSL_CERT_FILE: resolve("cert.pem") };
  spawn(file, args, { env, stdio: "inherit" }).once("exit", () => process.exit());
});
