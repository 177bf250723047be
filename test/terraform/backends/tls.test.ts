// Certificates and proxies. These need openssl, which comes with moto's Python.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { scratchFolder, succeed } from "../../../scripts/programs.js";
import { openHttp } from "../../../src/stores/http/index.js";
import { openS3 } from "../../../src/stores/s3/index.js";
import { OLD } from "../../stores/backends/faults.js";
import { refusalOf } from "../../stores/backends/refusal.js";
import { todaysSettings } from "./bucket.js";
import { motoCommand } from "./moto.js";

const folder = scratchFolder();
const REQUEST =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=states -keyout key -out cert";
const NAMES = "subjectAltName=IP:127.0.0.1,DNS:states.invalid";
succeed([join(dirname(motoCommand()[0]), "openssl"), ...REQUEST.split(" "), "-addext", NAMES], folder);
const [cert, key] = ["cert", "key"].map((name) => readFileSync(join(folder, name), "utf8"));

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close());
  return server.address().port;
}

const port = await listen(
  createServer(
    { cert, key, ca: cert, requestCert: true, rejectUnauthorized: false },
    ({ url, socket }, response) =>
      response.writeHead(url === "/mutual" && !socket["authorized"] ? 401 : 200).end(OLD),
  ),
);
// Whatever it is asked for, the proxy leads to the server above.
const proxyPort = await listen(
  createProxy().on("connect", (_, client) => {
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .on("error", () => undefined)
      .pipe(connect(port, "127.0.0.1"))
      .pipe(client);
  }),
);
const [direct, proxy] = [`https://127.0.0.1:${port}`, `http://127.0.0.1:${proxyPort}`];

const read = async (open, settings, env = {}) =>
  (await open(settings, { folder, env: { HOME: folder, ...env } })).store("default").read();
const s3 = (url) => ({ ...todaysSettings(url), bucket: "bucket", key: "key" });

it.each([
  [
    "http",
    openHttp,
    { address: direct },
    { client_ca_certificate_pem: cert },
    { skip_cert_verification: "true" },
  ],
  ["s3", openS3, s3(direct), { custom_ca_bundle: "cert" }, { insecure: true }],
])("%s trusts an unknown certificate only when told to", async (_, open, settings, ...remedies) => {
  for (const remedy of remedies) expect(await read(open, { ...settings, ...remedy })).toEqual(OLD);
  expect(await refusalOf(() => read(open, settings))).toContain("SELF_SIGNED");
});

it("presents a client certificate, also through a proxy", async () => {
  const settings = { address: "https://states.invalid/mutual", client_ca_certificate_pem: cert };
  const mutual = { ...settings, client_certificate_pem: cert, client_private_key_pem: key };
  expect(await read(openHttp, mutual, { HTTPS_PROXY: proxy })).toEqual(OLD);
  expect(await refusalOf(() => read(openHttp, settings, { HTTPS_PROXY: proxy }))).toContain("401");
});

it("reaches S3 through the proxy of its settings", async () => {
  const settings = { ...s3("https://states.invalid"), custom_ca_bundle: "cert", https_proxy: proxy };
  expect(await read(openS3, settings)).toEqual(OLD);
});
