import { existsSync } from "node:fs";
import { join } from "node:path";
import { Compute, GoogleAuth, Impersonated, OAuth2Client, type AuthClient } from "google-auth-library";
import * as z from "zod/mini";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import { attempt, PACE } from "../backends/attempt.js";
import { parseJson } from "../../util/foreign-json.js";
import type { Settings } from "../backends/settings.js";
import { pathOrContents } from "./path-or-contents.js";

/** Gives the headers that sign a request in. Tokens are kept until they run out. */
export type Authorize = () => Promise<Record<string, string>>;

const STORAGE = "https://www.googleapis.com/auth/devstorage.read_write";
const CLOUD = "https://www.googleapis.com/auth/cloud-platform";

const ACCOUNT = z.looseObject({
  type: z.optional(z.string()),
  credential_source: z.optional(z.looseObject({ executable: z.optional(z.unknown()) })),
  source_credentials: z.optional(z.unknown()),
  service_account_impersonation_url: z.optional(z.string()),
  delegates: z.optional(z.array(z.string())),
});

/**
 * Follows Terraform's order: a token, a key from the settings, Google's default files, and the metadata server.
 * The library's own search is not used, since it starts `gcloud` to learn a project that we don't need.
 */
export function readCredentials(settings: Settings, universe: string): Authorize {
  const target = settings.text(
    "impersonate_service_account",
    "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT",
    "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT",
  );
  const delegates = settings.list("impersonate_service_account_delegates") ?? [];
  const scope = target === undefined ? STORAGE : CLOUD;
  const found = findClient(settings, scope);
  const source = found ?? new Compute({ scopes: scope });
  const client =
    target === undefined
      ? source
      : impersonate(source, `https://iamcredentials.${universe}`, target, delegates, STORAGE);

  return () =>
    attempt("sign in to Google Cloud", () => client.getRequestHeaders()).catch((error: unknown) => {
      if (found || source.credentials.access_token) throw error;
      const cause = "no credentials are set, and the metadata server gave none";
      const remedy = "Set GOOGLE_CREDENTIALS, or run `gcloud auth application-default login`";
      throw new Refusal(diagnose("backend-failed", "", "sign in to Google Cloud", cause, remedy));
    });
}

function findClient(settings: Settings, scope: string): AuthClient | undefined {
  const token = settings.text("access_token", "GOOGLE_OAUTH_ACCESS_TOKEN");
  const given = settings.text("credentials", "GOOGLE_BACKEND_CREDENTIALS", "GOOGLE_CREDENTIALS");
  if (token !== undefined) return new OAuth2Client({ credentials: { access_token: token } });

  const name = given === undefined ? "GOOGLE_APPLICATION_CREDENTIALS" : "credentials";
  const source = given ?? settings.text(name, name) ?? loginOfGcloud(settings);
  if (source === undefined) return undefined;
  try {
    return clientFor(parseJson(z.unknown(), pathOrContents(settings, name, source)), scope, () =>
      settings.refusal(
        name,
        "takes its token from a program, which we don't start; set GOOGLE_OAUTH_ACCESS_TOKEN",
      ),
    );
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw settings.refusal(name, "is neither Google credentials in JSON nor a file that holds them");
  }
}

function loginOfGcloud(settings: Settings): string | undefined {
  const folder =
    process.platform === "win32" ? settings.context.env.APPDATA : settings.resolvePath("~/.config");
  const path = join(folder ?? "", "gcloud", "application_default_credentials.json");
  return existsSync(path) ? path : undefined;
}

function clientFor(json: unknown, scope: string, refuseProgram: () => Refusal): AuthClient {
  const account = ACCOUNT.parse(json);
  if (account.credential_source?.executable !== undefined) throw refuseProgram();
  if (account.type !== "impersonated_service_account") {
    return confine(new GoogleAuth({ scopes: scope }).fromJSON(account));
  }
  // The library would make the source's client itself, out of reach of `confine`.
  const url = new URL(account.service_account_impersonation_url ?? "");
  const target = z.string().parse(/([^/]+):generateAccessToken$/.exec(url.pathname)?.[1]);
  const source = clientFor(account.source_credentials, CLOUD, refuseProgram);
  return impersonate(source, url.origin, target, account.delegates ?? [], scope);
}

function impersonate(
  source: AuthClient,
  endpoint: string,
  target: string,
  chain: string[],
  scope: string,
): AuthClient {
  return new Impersonated({
    sourceClient: confine(source),
    endpoint,
    targetPrincipal: target,
    targetScopes: [scope],
    delegates: chain.map((name) => (name.includes("/") ? name : `projects/-/serviceAccounts/${name}`)),
  });
}

/** The library follows a redirect with the secret in the body, and waits for ever. */
function confine(client: AuthClient): AuthClient {
  // These reach `fetch` as they are. The library's own `follow` means nothing to Bun, which runs the executable.
  const options = { redirect: "manual", timeout: PACE.request };
  client.transporter.defaults = options;
  // A federated identity's token exchange has a transporter of its own, which no option reaches.
  const { stsCredential } = client as { stsCredential?: { transporter: unknown } };
  if (stsCredential) stsCredential.transporter = client.transporter;
  return client;
}
