import type { TokenCredential, TokenCredentialOptions } from "@azure/identity";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import { attempt, PACE } from "../backends/attempt.js";
import type { Settings } from "../backends/settings.js";
import type { Cloud } from "./cloud.js";
import { managedIdentityAt, readAssertion } from "./tokens.js";

/** These have no bearing while an access key or a SAS token is used. */
export const IDENTITY_SETTINGS = [
  ...["tenant_id", "arm_tenant_id", "client_id", "arm_client_id", "client_id_file_path"],
  ...["client_secret", "arm_client_secret", "client_secret_file_path"],
  ...["client_certificate", "client_certificate_path", "client_certificate_password"],
  ...["use_oidc", "oidc_token", "oidc_token_file_path", "oidc_request_url", "oidc_request_token"],
  ...[
    "ado_pipeline_service_connection_id",
    "use_aks_workload_identity",
    "use_msi",
    "msi_endpoint",
    "use_cli",
  ],
];

type Sdk = typeof import("@azure/identity");
type CreateCredential = (sdk: Sdk, options: TokenCredentialOptions) => TokenCredential;

/** Checks the settings now, and gives the way to sign in. */
export function readIdentity(settings: Settings): (cloud: Cloud) => Promise<TokenCredential> {
  const create = chooseCredential(settings);
  return async (cloud) => {
    // Most states are opened with a key or a SAS token, and this library takes long to load.
    const sdk = await import("@azure/identity");
    let credential: TokenCredential | undefined;
    return {
      getToken: (scopes, options) =>
        attempt("sign in to Azure", (abortSignal) =>
          (credential ??= create(sdk, optionsFor(cloud))).getToken(scopes, { ...options, abortSignal }),
        ),
    };
  };
}

/** Terraform's order: a certificate, a secret, OpenID Connect, a managed identity, and the Azure CLI. */
function chooseCredential(settings: Settings): CreateCredential {
  const isAks = settings.flag("use_aks_workload_identity", "ARM_USE_AKS_WORKLOAD_IDENTITY") ?? false;
  const fromAks = (variable: string): string[] => (isAks ? [variable] : []);
  const tenant = settings
    .text(["tenant_id", "arm_tenant_id"], "ARM_TENANT_ID", ...fromAks("AZURE_TENANT_ID"))
    ?.trim();
  const client = valueOrFile(settings, "client_id", fromAks("AZURE_CLIENT_ID"));

  if (tenant !== undefined && client !== undefined) {
    for (const name of ["client_certificate", "client_certificate_path"]) {
      if (settings.text(name, `ARM_${name.toUpperCase()}`) === undefined) continue;
      throw settings.refusal(name, "is not implemented, though ARM_ACCESS_KEY and ARM_SAS_TOKEN are");
    }
    const secret = valueOrFile(settings, "client_secret");
    if (secret !== undefined) {
      return (sdk, options) => new sdk.ClientSecretCredential(tenant, client, secret, options);
    }

    const usesOidc = isAks || settings.flag("use_oidc", "ARM_USE_OIDC");
    const token = usesOidc
      ? valueOrFile(settings, "oidc_token", [], fromAks("AZURE_FEDERATED_TOKEN_FILE"))
      : undefined;
    const assertion =
      token === undefined ? usesOidc && readAssertion(settings) : () => Promise.resolve(token);
    if (assertion) {
      return (sdk, options) => new sdk.ClientAssertionCredential(tenant, client, assertion, options);
    }
  }

  if (settings.flag("use_msi", "ARM_USE_MSI")) {
    const endpoint = settings.url("msi_endpoint", "ARM_MSI_ENDPOINT");
    if (endpoint) return () => managedIdentityAt(endpoint, client);
    return (sdk, options) => new sdk.ManagedIdentityCredential({ ...options, clientId: client });
  }

  const cause =
    "no whole set of credentials is given, and the Azure CLI's login (use_cli) needs a program, which we don't start";
  const remedy =
    "Set ARM_ACCESS_KEY from `az storage account keys list`, or ARM_SAS_TOKEN from `az storage container generate-sas`";
  throw new Refusal(diagnose("backend-failed", "", "sign in to Azure", cause, remedy));
}

/** A value that may also be under its name of 0.11, or in a file. Terraform refuses two that differ. */
function valueOrFile(
  settings: Settings,
  name: string,
  variables: string[] = [],
  fileVariables: string[] = [],
): string | undefined {
  const variable = `ARM_${name.toUpperCase()}`;
  const value = settings.text([name, `arm_${name}`], variable, ...variables)?.trim();
  const inFile = settings
    .file(`${name}_file_path`, `${variable}_FILE_PATH`, ...fileVariables)
    ?.toString()
    .trim();
  if (value !== undefined && inFile !== undefined && value !== inFile) {
    throw settings.refusal(name, `differs from what ${name}_file_path holds`);
  }
  return value ?? inFile;
}

function optionsFor({ login }: Cloud): TokenCredentialOptions & { disableInstanceDiscovery: true } {
  return {
    authorityHost: login,
    // Discovery would ask the public cloud about any other.
    disableInstanceDiscovery: true,
    redirectOptions: { maxRetries: 0 },
    additionalPolicies: [
      {
        position: "perRetry",
        policy: {
          name: "timeout",
          sendRequest: (request, next) => next(Object.assign(request, { timeout: PACE.request })),
        },
      },
    ],
  };
}
