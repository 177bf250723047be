// Stand-ins for the services around Azure's storage: sign-in, the Resource Manager, and the sources of other tokens.
// The real Terraform signs in through them in azurerm.test.ts.
import { text } from "node:stream/consumers";

export const PRINCIPAL = {
  tenant_id: "tenant",
  client_id: "client",
  subscription_id: "s",
  resource_group_name: "g",
};
export const SECRET = "hunter2-secret";
export const ASSERTION = "hunter2-assertion";
const LOGIN = "https://login.microsoftonline.com";

/** A token is good for one host. */
export function tokenFor(resource) {
  const claims = JSON.stringify({ aud: new URL(resource).host });
  return `e30.${Buffer.from(claims).toString("base64url")}.hunter2`;
}

function listener(answer) {
  return async (request, response) => {
    const url = new URL(request.url, `https://${request.headers.host}`);
    const body = answer(url, request, new URLSearchParams(await text(request)));
    response.writeHead(body ? 200 : 401, { "content-type": "application/json" });
    response.end(JSON.stringify(body || { error: "invalid_client", error_description: SECRET }));
  };
}

function grant(resource) {
  const [now, expires_in] = [Math.round(Date.now() / 1000), "3600"];
  return {
    access_token: tokenFor(resource),
    token_type: "Bearer",
    resource,
    expires_in,
    expires_on: String(now + 3600),
    not_before: String(now),
  };
}

/** Listeners by host name. */
export function createEntra(account, key) {
  const resource = `/subscriptions/s/resourceGroups/g/providers/Microsoft.Storage/storageAccounts/${account}`;
  return {
    "login.microsoftonline.com": listener(({ pathname }, _, form) => {
      if (pathname.endsWith("/openid-configuration")) {
        const base = `${LOGIN}/${pathname.split("/")[1]}/oauth2/v2.0`;
        return {
          token_endpoint: `${base}/token`,
          authorization_endpoint: `${base}/authorize`,
          issuer: `${LOGIN}/tenant/v2.0`,
          jwks_uri: `${base}/keys`,
        };
      }
      const isKnown = form.get("client_secret") === SECRET || form.get("client_assertion") === ASSERTION;
      const isOurs = pathname.startsWith("/tenant/") && form.get("client_id") === "client";
      return isKnown && isOurs && grant(form.get("resource") ?? form.get("scope"));
    }),
    "management.azure.com": listener(({ pathname, origin }, { method, headers }) => {
      if (pathname === "/metadata/endpoints") {
        const authentication = {
          loginEndpoint: LOGIN,
          audiences: [`${origin}/`],
          tenant: "common",
          identityProvider: "AAD",
        };
        return {
          name: "Other",
          resourceManager: origin,
          authentication,
          suffixes: { storage: "other.example" },
          microsoftGraphResourceId: origin,
        };
      }
      if (headers.authorization !== `Bearer ${tokenFor(origin)}`) return false;
      if (pathname === resource) {
        return { properties: { primaryEndpoints: { blob: `https://${account}.blob.core.windows.net/` } } };
      }
      return (
        method === "POST" &&
        pathname === `${resource}/listKeys` && {
          keys: [{ keyName: "key1", value: key, permissions: "FULL" }],
        }
      );
    }),
    "tokens.example": listener(({ pathname, searchParams: query }, { method, headers }) => {
      const isRunner = headers.authorization === "Bearer hunter2-runner";
      if (pathname === "/github") {
        return isRunner && query.get("audience") === "api://AzureADTokenExchange" && { value: ASSERTION };
      }
      if (pathname === "/pipelines") {
        return (
          isRunner &&
          method === "POST" &&
          query.get("serviceConnectionId") === "link" && { oidcToken: ASSERTION }
        );
      }
      const isMachine = headers.metadata === "true" || headers["x-identity-header"] === "hunter2-host";
      return isMachine && query.get("client_id") === "client" && grant(query.get("resource"));
    }),
  };
}
