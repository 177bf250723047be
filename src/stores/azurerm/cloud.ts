import * as z from "zod/mini";
import { lookUp } from "../../util/collections.js";
import { attempt } from "../backends/attempt.js";
import { expectJson } from "../backends/json.js";
import { send } from "../backends/request.js";
import type { Settings } from "../backends/settings.js";

export interface Cloud {
  readonly login: string;
  readonly resourceManager: string;
  /** What a token for the Resource Manager is asked for. */
  readonly audience: string;
  readonly storageSuffix: string;
}

const cloud = (login: string, manager: string, storageSuffix: string): Cloud => ({
  login: `https://${login}`,
  resourceManager: `https://${manager}`,
  audience: `https://${manager}`,
  storageSuffix,
});
const PUBLIC = cloud("login.microsoftonline.com", "management.azure.com", "core.windows.net");
const GOVERNMENT = cloud(
  "login.microsoftonline.us",
  "management.usgovcloudapi.net",
  "core.usgovcloudapi.net",
);
const CLOUDS = {
  public: PUBLIC,
  global: PUBLIC,
  usgovernment: GOVERNMENT,
  usgovernmentl4: GOVERNMENT,
  usgovernmentl5: GOVERNMENT,
  dod: GOVERNMENT,
  china: cloud("login.chinacloudapi.cn", "management.chinacloudapi.cn", "core.chinacloudapi.cn"),
};

export const HTTPS_URL = z.url({ protocol: /^https$/ });
const DESCRIPTION = z.object({
  resourceManager: HTTPS_URL,
  authentication: z.object({ loginEndpoint: HTTPS_URL, audiences: z.tuple([z.string()], z.string()) }),
  suffixes: z.object({ storage: z.string().check(z.regex(/^[\w.-]+(:\d+)?$/)) }),
});

/** Checks the settings now, and gives the way to learn the cloud's addresses. */
export function readCloud(settings: Settings): () => Promise<Cloud> {
  // 0.11 also takes a name such as AzureChinaCloud.
  const name = (settings.text("environment", "ARM_ENVIRONMENT") ?? "public").toLowerCase();
  const host = settings.text("metadata_host", "ARM_METADATA_HOSTNAME", "ARM_METADATA_HOST");
  if (host === undefined) {
    const known = lookUp(CLOUDS, name.replace(/^azure(.+)cloud$/, "$1"));
    if (!known) throw settings.refusal("environment", "must be public, usgovernment or china");
    return () => Promise.resolve(known);
  }

  const address = `https://${host}/metadata/endpoints?api-version=2022-09-01`;
  if (!URL.canParse(address)) throw settings.refusal("metadata_host", "must be a host name");
  return async () => {
    const { resourceManager, authentication, suffixes } = await attempt(
      "ask metadata_host for the cloud's addresses",
      async (signal) =>
        expectJson(DESCRIPTION, await send({ url: new URL(address), signal }, { env: settings.context.env })),
    );
    const { loginEndpoint: login, audiences } = authentication;
    return { login, resourceManager, audience: audiences[0], storageSuffix: suffixes.storage };
  };
}
