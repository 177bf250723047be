// A bucket and a lock table in moto, as seen without the store under test.
import { createHash, randomUUID } from "node:crypto";
import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

export const md5 = (bytes: Buffer) => createHash("md5").update(bytes).digest("hex");

export async function createBucket(endpoint: string) {
  const credentials = { accessKeyId: "dummy", secretAccessKey: "dummy" };
  const config = { endpoint, region: "us-east-1", credentials, defaultsMode: "standard" } as const;
  const [s3, dynamodb] = [new S3({ ...config, forcePathStyle: true }), new DynamoDB(config)];
  const name = `states-${randomUUID().slice(0, 8)}`;
  await s3.createBucket({ Bucket: name });
  await dynamodb.createTable({
    TableName: name,
    KeySchema: [{ AttributeName: "LockID", KeyType: "HASH" }],
    AttributeDefinitions: [{ AttributeName: "LockID", AttributeType: "S" }],
    BillingMode: "PAY_PER_REQUEST",
  });

  const id = (key: string) => ({ LockID: { S: `${name}/${key}` } });
  const item = async (key: string) => (await dynamodb.getItem({ TableName: name, Key: id(key) })).Item;
  return {
    /** The table's name too. */
    name,
    s3,
    item,
    get: (Key: string) =>
      s3.getObject({ Bucket: name, Key }).then(
        async ({ Body }) => Buffer.from(await Body.transformToByteArray()),
        (error) => (error.name === "NoSuchKey" ? undefined : Promise.reject(error)),
      ),
    put: (Key: string, Body: Buffer) => s3.putObject({ Bucket: name, Key, Body }),
    digest: async (key: string) => (await item(`${key}-md5`))?.Digest?.S,
    putDigest: (key: string, bytes: Buffer) =>
      dynamodb.putItem({ TableName: name, Item: { ...id(`${key}-md5`), Digest: { S: md5(bytes) } } }),
  };
}

/** The settings that point today's Terraform at a server on loopback. */
export function todaysSettings(url: string) {
  return {
    region: "us-east-1",
    access_key: "dummy",
    secret_key: "dummy",
    endpoints: { s3: url, dynamodb: url, sts: url, iam: url },
    use_path_style: true,
    skip_credentials_validation: true,
    skip_metadata_api_check: true,
  };
}
