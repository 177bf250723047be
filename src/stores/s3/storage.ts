import type { ObjectCannedACL, PutObjectCommandInput } from "@aws-sdk/client-s3";
import type { Settings } from "../backends/settings.js";
import type { Era } from "./era.js";

/** How a state and its lock are stored. */
export interface Storage {
  readonly table: string | undefined;
  readonly usesLockFile: boolean;
  /** Servers that only imitate S3 may know no checksum but MD5. */
  readonly usesSha256: boolean;
  readonly forReading: Pick<PutObjectCommandInput, "SSECustomerAlgorithm" | "SSECustomerKey">;
  readonly forWriting: Partial<PutObjectCommandInput>;
  readonly stateTags: string | undefined;
  readonly lockTags: string | undefined;
}

export function readStorage(settings: Settings, era: Era): Storage {
  const isEncrypted = settings.flag("encrypt") ?? false;
  const kmsKey = settings.text("kms_key_id");
  const customerKey = settings.text("sse_customer_key", "AWS_SSE_CUSTOMER_KEY");
  if (customerKey !== undefined && !/^[A-Za-z0-9+/]{43}=$/.test(customerKey)) {
    throw settings.refusal("sse_customer_key", "must be 32 bytes in base64");
  }
  if (customerKey !== undefined && kmsKey !== undefined) {
    throw settings.refusal("kms_key_id", "can't be used together with a customer's key");
  }

  // Without `encrypt`, Terraform sends neither key.
  const usesCustomerKey = isEncrypted && customerKey !== undefined;
  const forReading = usesCustomerKey ? { SSECustomerAlgorithm: "AES256", SSECustomerKey: customerKey } : {};
  const serverSide = { ServerSideEncryption: kmsKey ? "aws:kms" : "AES256", SSEKMSKeyId: kmsKey } as const;
  return {
    table: settings.text(["dynamodb_table", "lock_table"]),
    usesLockFile: settings.flag("use_lockfile") ?? false,
    usesSha256: settings.flag("skip_s3_checksum") !== true && era === "1.6",
    forReading,
    forWriting: {
      ContentType: "application/json",
      ACL: settings.text("acl") as ObjectCannedACL | undefined,
      ...(isEncrypted && !usesCustomerKey ? serverSide : forReading),
    },
    stateTags: asTagging(settings.map("state_tags")),
    lockTags: asTagging(settings.map("lock_tags")),
  };
}

function asTagging(tags: Record<string, string> | undefined): string | undefined {
  return tags && new URLSearchParams(tags).toString();
}
