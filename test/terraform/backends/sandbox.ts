// Terraform knows Google's and Azure's hosts by name. In this sandbox, which has no network, the names mean loopback,
// and its port 443 leads through a Unix socket to servers of the test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll } from "vitest";
import { ENVIRONMENT, isolated, succeed } from "../../../scripts/programs.js";

const RELAY = `
  const [socket, file, ...args] = process.argv.slice(1);
  net.createServer((near) => stream.pipeline(near, net.connect(socket), near, () => {})).listen(443, "127.0.0.1", () =>
    child_process.spawn(file, args, { stdio: "inherit" }).on("close", (status) => process.exit(status ?? 1)));`;

/** A listener that passes each request on to a loopback server. */
export function forwardTo(url) {
  return async (incoming, outgoing) => {
    // Consul refuses a large body before it has read it, which would reset the client's connection here.
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const { method, url: path, headers } = incoming;
    const onward = request(url, { method, path, headers, agent: false }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    onward.on("error", () => outgoing.headersSent || outgoing.destroy()).end(body);
    outgoing.on("close", () => onward.destroy());
  };
}

/** Makes a certificate for these hosts that is its own authority, and gives the paths of it and its key. */
export function createCertificate(folder, hosts) {
  const subject = [
    "-subj",
    "/CN=test",
    "-addext",
    `subjectAltName=${hosts.map((host) => `DNS:${host}`).join()}`,
  ];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"];
  succeed(["openssl", "req", "-x509", "-days", "2", "-out", "cert.pem", ...key, ...subject], folder);
  return { cert: join(folder, "cert.pem"), key: join(folder, "key.pem") };
}

/** `listeners` are by host name. The sandbox lasts until the file's tests end. */
export async function createSandbox(listeners) {
  // The path of a socket must be short.
  const folder = mkdtempSync(join(tmpdir(), "sandbox-"));
  const [socket, hosts] = [join(folder, "socket"), join(folder, "hosts")];
  writeFileSync(
    hosts,
    ["localhost", ...Object.keys(listeners)].map((host) => `127.0.0.1 ${host}\n`).join(""),
  );
  const { cert, key } = createCertificate(folder, Object.keys(listeners));
  const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (incoming, outgoing) =>
    listeners[incoming.headers.host.replace(/:443$/, "")](incoming, outgoing),
  );
  await once(server.listen(socket), "listening");
  afterAll(() => {
    server.closeAllConnections();
    server.close();
    rmSync(folder, { recursive: true });
  });

  const withHosts = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc/hosts && exec "$@"', hosts];
  const trust = { HTTPS_PROXY: undefined, SSL_CERT_FILE: cert, NODE_EXTRA_CA_CERTS: cert };
  return {
    /** Gives the running program, whose `finished` has its status and all that it printed. */
    start(command, cwd, env = {}) {
      const [file, ...args] = isolated(...withHosts, process.execPath, "-e", RELAY, "--", socket, ...command);
      const child = spawn(file, args, { cwd, env: { ...ENVIRONMENT, ...trust, ...env } });
      const running = { stdin: child.stdin, output: "" };
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (piece) => (running.output += piece));
      }
      const finished = once(child, "close").then(([status]) => ({ status, output: running.output }));
      return Object.assign(running, { finished });
    },
  };
}
