import type { TokenCredential } from "@azure/identity";
import * as z from "zod/mini";
import { attempt, PACE } from "../backends/attempt.js";
import { expectJson } from "../backends/json.js";
import { send } from "../backends/request.js";
import type { Settings } from "../backends/settings.js";

const FROM_GITHUB = z.pipe(
  z.object({ value: z.string() }),
  z.transform(({ value }) => value),
);
const FROM_PIPELINES = z.pipe(
  z.object({ oidcToken: z.string() }),
  z.transform(({ oidcToken }) => oidcToken),
);
const MANAGED_TOKEN = z.object({ access_token: z.string(), expires_in: z.optional(z.coerce.number()) });

/** The way to get an OpenID Connect token from GitHub Actions or Azure Pipelines, if the settings name one. */
export function readAssertion(settings: Settings): (() => Promise<string>) | undefined {
  const url = settings.url(
    "oidc_request_url",
    "ARM_OIDC_REQUEST_URL",
    "ACTIONS_ID_TOKEN_REQUEST_URL",
    "SYSTEM_OIDCREQUESTURI",
  );
  const token = settings.text(
    "oidc_request_token",
    "ARM_OIDC_REQUEST_TOKEN",
    "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
    "SYSTEM_ACCESSTOKEN",
  );
  const serviceConnectionId = settings.text(
    "ado_pipeline_service_connection_id",
    "ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID",
    "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
  );
  if (!url || token === undefined) return undefined;

  const [method, defaults, shape] =
    serviceConnectionId === undefined
      ? ["GET", { audience: "api://AzureADTokenExchange" }, FROM_GITHUB]
      : ["POST", { "api-version": "7.1", serviceConnectionId }, FROM_PIPELINES];
  for (const [name, value] of Object.entries<string>(defaults)) {
    if (!url.searchParams.get(name)) url.searchParams.set(name, value);
  }
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json",
    "content-type": "application/json",
  };
  const body = method === "POST" ? "" : undefined;
  return () =>
    attempt("get an OpenID Connect token", async (signal) =>
      expectJson<string>(
        shape,
        await send({ url, method, headers, body, signal }, { env: settings.context.env }),
      ),
    );
}

/** Azure's library takes no endpoint but those that it finds by itself. No proxy is used: the endpoint is on this machine. */
export function managedIdentityAt(endpoint: URL, client: string | undefined): TokenCredential {
  return {
    async getToken(scopes) {
      const url = new URL(endpoint);
      url.searchParams.set("api-version", "2018-02-01");
      url.searchParams.set("resource", String(scopes).replace(/\/\.default$/, ""));
      if (client !== undefined) url.searchParams.set("client_id", client);
      const request = { url, headers: { metadata: "true" }, signal: AbortSignal.timeout(PACE.request) };
      const { access_token: token, expires_in: seconds = 0 } = expectJson(
        MANAGED_TOKEN,
        await send(request, { env: {} }),
      );
      return { token, expiresOnTimestamp: Date.now() + seconds * 1000 };
    },
  };
}
