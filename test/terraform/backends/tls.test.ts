// Certificates and proxies. These need openssl, which comes with moto's Python.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder, succeed } from "../../../scripts/programs.js";
import { digest } from "../../run/here.js";
import { BIN, BOTH_BUILDS, writeFiles } from "../../support/command.js";
import { todaysSettings } from "./bucket.js";
import { motoCommand } from "./moto.js";
import { start } from "./parties.js";
import { OLD_STATE } from "./round-trip.js";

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
      response
        .writeHead(url === "/mutual" && !socket["authorized"] ? 401 : 200)
        .end(url.includes("list-type") ? "<ListBucketResult/>" : OLD_STATE),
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

/** What the command says of the state there. It runs as a program, since each build has a TLS library of its own. */
async function check(type, config, env = {}) {
  const pointer = JSON.stringify({ version: 3, backend: { type, config, hash: 1 } });
  writeFiles(folder, { ".terraform/terraform.tfstate": pointer });
  const command = [BIN, "--backend", "--check", "--report", "json", "."];
  const { statuses, said } = digest((await start(command, folder, { HOME: folder, ...env }).finished).stdout);
  return said || statuses.join();
}
const s3 = (url) => ({ ...todaysSettings(url), bucket: "bucket", key: "key" });

describe("the command", BOTH_BUILDS, () => {
  it.each([
    ["http", { address: direct }, { client_ca_certificate_pem: cert }, { skip_cert_verification: "true" }],
    ["s3", s3(direct), { custom_ca_bundle: "cert" }, { insecure: true }],
  ])("trusts an unknown certificate of %s only when told to", async (type, settings, ...remedies) => {
    for (const remedy of remedies) expect(await check(type, { ...settings, ...remedy })).toBe("outdated");
    expect(await check(type, settings)).toContain("SELF_SIGNED");
  });

  it("presents a client certificate, also through a proxy", async () => {
    const settings = { address: "https://states.invalid/mutual", client_ca_certificate_pem: cert };
    const mutual = { ...settings, client_certificate_pem: cert, client_private_key_pem: key };
    expect(await check("http", mutual, { HTTPS_PROXY: proxy })).toBe("outdated");
    expect(await check("http", settings, { HTTPS_PROXY: proxy })).toContain("401");
  });

  it("checks the server's name and certificate through a proxy", async () => {
    const env = { HTTPS_PROXY: proxy };
    expect(await check("http", { address: "https://states.invalid" }, env)).toContain("SELF_SIGNED");
    const other = { address: "https://other.invalid", client_ca_certificate_pem: cert };
    expect(await check("http", other, env)).toContain("ALTNAME");
  });

  it("reaches S3 through the proxy of its settings", async () => {
    const settings = { ...s3("https://states.invalid"), custom_ca_bundle: "cert", https_proxy: proxy };
    expect(await check("s3", settings)).toBe("outdated");
  });
});
