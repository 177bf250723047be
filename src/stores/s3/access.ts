import type { Settings } from "../backends/settings.js";
import type { Transport } from "../backends/transport.js";
import type { Era } from "./era.js";
import { readLogin, type Login } from "./login.js";
import { readProfile, type Profile } from "./profile.js";

/** How AWS is reached, and as whom. It is plain data, so that configurations which agree on it share a connection. */
export interface Access {
  readonly region: string;
  readonly stsRegion: string;
  readonly endpoints: Readonly<Record<"s3" | "dynamodb" | "sts", string | undefined>>;
  readonly options: { readonly useFipsEndpoint: boolean; readonly useDualstackEndpoint: boolean };
  readonly forcePathStyle: boolean;
  readonly transport: Transport;
  readonly login: Login;
  readonly allowedAccounts: readonly string[] | undefined;
  readonly forbiddenAccounts: readonly string[] | undefined;
}

export async function readAccess(settings: Settings, era: Era): Promise<Access> {
  const profile = await readProfile(settings);
  const region = settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION");
  return {
    region,
    stsRegion: settings.text("sts_region") ?? region,
    endpoints: readEndpoints(settings, profile),
    options: {
      useFipsEndpoint: settings.flag("use_fips_endpoint", "AWS_USE_FIPS_ENDPOINT") ?? false,
      useDualstackEndpoint: settings.flag("use_dualstack_endpoint", "AWS_USE_DUALSTACK_ENDPOINT") ?? false,
    },
    forcePathStyle: settings.flag(["use_path_style", "force_path_style"]) ?? false,
    transport: readTransport(settings),
    login: readLogin(settings, era, profile),
    allowedAccounts: settings.list("allowed_account_ids"),
    forbiddenAccounts: settings.list("forbidden_account_ids"),
  };
}

function readEndpoints(settings: Settings, profile: Profile): Access["endpoints"] {
  const block = settings.block("endpoints");
  const endpoint = (service: string, oldName: string): string | undefined => {
    const upper = service.toUpperCase();
    const old = settings.text(oldName, `AWS_ENDPOINT_URL_${upper}`, `AWS_${upper}_ENDPOINT`);
    const given = block.text(service) ?? old ?? profile.endpointOf(service);
    if (given === undefined) return undefined;
    const address = given.includes("://") ? given : `https://${given}`;
    if (/^https?:/i.test(address) && URL.canParse(address)) return address;
    throw block.refusal(service, "must be an HTTP or HTTPS address");
  };
  // We never call IAM.
  block.ignore("iam");
  settings.ignore("iam_endpoint");
  return {
    s3: endpoint("s3", "endpoint"),
    dynamodb: endpoint("dynamodb", "dynamodb_endpoint"),
    sts: endpoint("sts", "sts_endpoint"),
  };
}

function readTransport(settings: Settings): Transport {
  const httpProxy = settings.text("http_proxy");
  return {
    env: {
      HTTP_PROXY: settings.text("http_proxy", "HTTP_PROXY", "http_proxy"),
      HTTPS_PROXY: settings.text("https_proxy", "HTTPS_PROXY", "https_proxy") ?? httpProxy,
      NO_PROXY: settings.text("no_proxy", "NO_PROXY", "no_proxy"),
    },
    ca: settings.file("custom_ca_bundle", "AWS_CA_BUNDLE")?.toString(),
    isInsecure: settings.flag("insecure"),
  };
}
