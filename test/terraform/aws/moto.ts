import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { ENVIRONMENT, environment, isolated, succeed } from "../../../scripts/programs.js";

const ENDPOINT = "http://127.0.0.1:5555";

/** Dummy credentials. The proxy is for S3 Control, which puts the account's id before the host. */
export const AWS = {
  AWS_ACCESS_KEY_ID: "dummy",
  AWS_SECRET_ACCESS_KEY: "dummy",
  AWS_DEFAULT_REGION: "us-east-1",
  AWS_ENDPOINT_URL: ENDPOINT,
  HTTP_PROXY: ENDPOINT,
  NO_PROXY: "127.0.0.1",
};

const MAKE_BACKEND = `
const send = (path, init) => fetch("${ENDPOINT}" + path, init);
const signed = (service) => "AWS4-HMAC-SHA256 Credential=dummy/20200101/us-east-1/" + service + "/aws4_request, SignedHeaders=host, Signature=0";
for (let tries = 0; !(await send("/moto-api/").catch(() => false)); tries++) {
  if (tries > 600) throw new Error("moto did not start.");
  await new Promise((resolve) => setTimeout(resolve, 200));
}
const bucket = await send("/acme-tfstate", { method: "PUT", headers: { authorization: signed("s3") } });
const table = await send("/", {
  method: "POST",
  headers: { authorization: signed("dynamodb"), "x-amz-target": "DynamoDB_20120810.CreateTable", "content-type": "application/x-amz-json-1.0" },
  body: JSON.stringify({
    TableName: "acme-tflock",
    BillingMode: "PAY_PER_REQUEST",
    KeySchema: [{ AttributeName: "LockID", KeyType: "HASH" }],
    AttributeDefinitions: [{ AttributeName: "LockID", AttributeType: "S" }],
  }),
});
if (!bucket.ok || !table.ok) throw new Error("moto refused the bucket or the table.");
`;

/** Starts moto, with the estate's bucket and lock table, in a network namespace that has only a loopback device. */
export async function startMoto(folder) {
  const prefix = environment("moto-5.1.22", ["moto=5.1.22", "flask", "flask-cors"]);
  const [file, ...args] = isolated(
    ...["sh", "-c", 'echo && exec "$@" >&2', "sh"],
    ...[join(prefix, "bin", "moto_server"), "--host", "127.0.0.1", "--port", "5555"],
  );
  const log = openSync(join(folder, "moto.log"), "w");
  const server = spawn(file, args, { cwd: folder, env: ENVIRONMENT, stdio: ["ignore", "pipe", log] });
  closeSync(log);
  const ended = once(server, "exit");
  // The line comes from inside the namespace. To enter any earlier would be to enter the machine's own.
  await Promise.race([once(server.stdout, "data"), ended]);

  const beside = (...command) => [
    ...["nsenter", `--target=${server.pid}`, "--user", "--net", "--preserve-credentials"],
    ...command,
  ];
  const stop = () => (server.kill(), ended);
  try {
    succeed(beside(process.execPath, "--input-type=module", "--eval", MAKE_BACKEND), folder);
  } catch (error) {
    await stop();
    throw error;
  }
  return { beside, stop };
}
