import type { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import type { STSClientConfig } from "@aws-sdk/client-sts";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import { memoize } from "../../util/collections.js";
import { attempt, PACE } from "../backends/attempt.js";
import { BackendRefusal, RequestFailure } from "../backends/failure.js";
import { agentFor } from "../backends/transport.js";
import type { Access } from "./access.js";
import { credentialsFor } from "./credentials.js";

const MAX_PAGES = 1000;

// The SDK would print a notice about its own future releases in the middle of our report.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

/** The clients, credentials and listings that all configurations with the same access share for one run. */
export interface Connection {
  /** Tells one S3 from another: an endpoint, or a partition of AWS. */
  readonly server: string;
  readonly s3: S3;
  readonly dynamodb: () => Promise<DynamoDB>;
  /** Gets the credentials and checks their account. It comes before any other request. */
  readonly ready: () => Promise<void>;
  readonly list: (bucket: string, prefix: string) => Promise<string[]>;
}

export function connect(access: Access): Connection {
  return sharedConnection(JSON.stringify(access));
}

const sharedConnection = memoize((description: string): Connection => {
  const access = JSON.parse(description) as Access;
  const sts = clientConfig(access, "sts", access.stsRegion);
  const credentials = credentialsFor(access.login, sts);
  const s3 = new S3({
    ...clientConfig(access, "s3", access.region),
    credentials,
    forcePathStyle: access.forcePathStyle,
    // We send the checksum that Terraform would.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    expectContinueHeader: false,
  });
  const listing = memoize((bucket: string) => memoize((prefix: string) => listKeys(s3, bucket, prefix)));
  return {
    server: serverOf(access),
    s3,
    dynamodb: once(async () => {
      const { DynamoDB } = await import("@aws-sdk/client-dynamodb");
      return new DynamoDB({
        ...clientConfig(access, "dynamodb", access.region),
        credentials: s3.config.credentials,
      });
    }),
    ready: once(async () => {
      await attempt(actionFor(access), () => s3.config.credentials());
      await checkAccount(access, { ...sts, credentials: s3.config.credentials });
    }),
    list: (bucket, prefix) => listing(bucket)(prefix),
  };
});

function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= compute());
}

function actionFor({ login: { source, role } }: Access): string {
  const origin = { keys: "", none: "", instance: " from the instance's metadata, the last place to look" };
  const from =
    source.kind in origin ? origin[source.kind as keyof typeof origin] : ` from the ${source.kind}`;
  return `get AWS credentials${from}${role ? " and assume the role" : ""}`;
}

function serverOf({ endpoints, region }: Access): string {
  const url = endpoints.s3 === undefined ? undefined : new URL(endpoints.s3);
  if (url && !/\.amazonaws\.com(\.cn)?$/.test(url.hostname)) return url.origin + url.pathname;
  return /^(cn|eusc|\w+-(gov|iso\w?))-/.exec(region)?.[1] ?? "aws";
}

type ClientConfig = Pick<
  STSClientConfig,
  "region" | "requestHandler" | "maxAttempts" | "ignoreConfiguredEndpointUrls"
> & {
  endpoint?: string;
};

function clientConfig(access: Access, service: keyof Access["endpoints"], region: string): ClientConfig {
  const endpoint = access.endpoints[service];
  // The address only decides whether a proxy applies.
  const address = endpoint ?? `https://${service}.${encodeURIComponent(region)}.amazonaws.com`;
  const agent = agentFor(new URL(address), access.transport);
  return {
    region,
    endpoint,
    ...(endpoint === undefined ? access.options : { useFipsEndpoint: false, useDualstackEndpoint: false }),
    ignoreConfiguredEndpointUrls: true,
    maxAttempts: 1,
    requestHandler: { httpAgent: agent, httpsAgent: agent, socketTimeout: PACE.request },
  };
}

async function checkAccount(
  { allowedAccounts, forbiddenAccounts }: Access,
  config: STSClientConfig,
): Promise<void> {
  if (!allowedAccounts && !forbiddenAccounts) return;
  const sts = new (await import("@aws-sdk/client-sts")).STS(config);
  const { Account = "" } = await attempt("learn the AWS account", (abortSignal) =>
    sts.getCallerIdentity({}, { abortSignal }),
  );
  const isForbidden = forbiddenAccounts?.includes(Account) === true;
  if (isForbidden || allowedAccounts?.includes(Account) === false) {
    throw new Refusal(diagnose("wrong-account", "", `${isForbidden ? "forbidden" : "allowed"}_account_ids`));
  }
}

async function listKeys(s3: S3, Bucket: string, Prefix: string): Promise<string[]> {
  const action = "list the workspaces";
  const keys: string[] = [];
  let ContinuationToken: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const input = { Bucket, Prefix, ContinuationToken };
    const page = await attempt(action, (abortSignal) => s3.listObjectsV2(input, { abortSignal }));
    keys.push(...(page.Contents ?? []).map(({ Key }) => Key ?? ""));
    ContinuationToken = page.NextContinuationToken;
    if (!ContinuationToken) return keys;
  }
  throw new BackendRefusal(action, new RequestFailure("there are too many objects under their prefix"));
}
