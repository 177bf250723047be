import type { TokenCredential } from "@azure/identity";
import { StorageSharedKeyCredential } from "@azure/storage-blob";
import * as z from "zod/mini";
import { attempt } from "../backends/attempt.js";
import { BackendRefusal, RequestFailure } from "../backends/failure.js";
import { expectJson } from "../backends/json.js";
import { send } from "../backends/request.js";
import type { Settings } from "../backends/settings.js";
import { HTTPS_URL, readCloud, type Cloud } from "./cloud.js";
import { IDENTITY_SETTINGS, readIdentity } from "./identity.js";

/** Where an account's blobs are, and what opens them. */
export interface Access {
  readonly endpoint: string;
  readonly credential?: StorageSharedKeyCredential | TokenCredential;
  readonly sasToken?: string;
}

const ACCOUNT = z.object({ properties: z.object({ primaryEndpoints: z.object({ blob: HTTPS_URL }) }) });
const KEYS = z.object({ keys: z.array(z.object({ value: z.string(), permissions: z.string() })) });

/**
 * Checks the settings now, and gives the way to connect. As in Terraform, an access key comes first, then a SAS token,
 * then Entra ID for the blobs themselves, and last a key that the Resource Manager gives to an identity.
 */
export function readAccess(settings: Settings, account: string): () => Promise<Access> {
  const findCloud = readCloud(settings);
  const key = settings.text("access_key", "ARM_ACCESS_KEY");
  const sasToken = settings.text("sas_token", "ARM_SAS_TOKEN")?.replace(/^\?/, "");
  const usesEntra = settings.flag("use_azuread_auth", "ARM_USE_AZUREAD") ?? false;
  const looksUpEndpoint = settings.flag("lookup_blob_endpoint", "ARM_USE_DNS_ZONE_ENDPOINT") ?? false;
  settings.ignore("resource_group_name", "subscription_id", "arm_subscription_id", ...IDENTITY_SETTINGS);

  const hasSecret = key !== undefined || sasToken !== undefined;
  const signIn = !hasSecret || looksUpEndpoint ? readIdentity(settings) : undefined;
  const resource =
    (!hasSecret && !usesEntra) || looksUpEndpoint ? readResource(settings, account) : undefined;

  return async () => {
    const cloud = await findCloud();
    const identity = await signIn?.(cloud);
    const manager =
      identity && resource !== undefined && resourceManager(settings, cloud, identity, resource);
    const endpoint = manager ? await manager.endpoint() : `https://${account}.blob.${cloud.storageSuffix}/`;
    if (key !== undefined) return { endpoint, credential: new StorageSharedKeyCredential(account, key) };
    if (sasToken !== undefined) return { endpoint, sasToken };
    if (usesEntra || !manager) return { endpoint, credential: identity };
    return { endpoint, credential: new StorageSharedKeyCredential(account, await manager.key()) };
  };
}

function readResource(settings: Settings, account: string): string {
  const group = settings.required("resource_group_name");
  const subscription = settings.required(["subscription_id", "arm_subscription_id"], "ARM_SUBSCRIPTION_ID");
  const path = ["subscriptions", subscription, "resourceGroups", group, "providers", "Microsoft.Storage"];
  return [...path, "storageAccounts", account].map(encodeURIComponent).join("/");
}

function resourceManager(
  { context: { env } }: Settings,
  cloud: Cloud,
  identity: TokenCredential,
  resource: string,
): { endpoint: () => Promise<string>; key: () => Promise<string> } {
  const ask = async <T>(
    action: string,
    method: string,
    path: string,
    shape: z.ZodMiniType<T>,
  ): Promise<T> => {
    const token = await identity.getToken(`${cloud.audience.replace(/\/$/, "")}/.default`);
    const url = new URL(`/${path}?api-version=2023-01-01`, cloud.resourceManager);
    const headers = { authorization: `Bearer ${token?.token ?? ""}` };
    return attempt(action, async (signal) =>
      expectJson(
        shape,
        await send({ url, method, headers, body: method === "POST" ? "" : undefined, signal }, { env }),
      ),
    );
  };
  return {
    endpoint: async () =>
      (await ask("look up the storage account", "GET", resource, ACCOUNT)).properties.primaryEndpoints.blob,
    key: async () => {
      const action = "look up the storage account's key";
      const { keys } = await ask(action, "POST", `${resource}/listKeys`, KEYS);
      const full = keys.find(({ permissions }) => permissions.toLowerCase() === "full");
      if (!full) throw new BackendRefusal(action, new RequestFailure("it has none that may write"));
      return full.value;
    },
  };
}
