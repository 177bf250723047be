// Consul and Azurite, each on a loopback port, with nothing on disk.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { CACHE, ENVIRONMENT, program, scratchFolder } from "../../../scripts/programs.js";
import { TOOLS } from "../versions.js";

const AZURITE = "3.35.0";

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** It runs until the file's tests end. */
async function start([file, ...args], env, isReady) {
  const child = spawn(file, args, { cwd: scratchFolder(), env: { ...ENVIRONMENT, ...env }, stdio: "ignore" });
  const stop = () => void child.kill("SIGKILL");
  afterAll(stop);
  process.once("exit", stop);
  await vi.waitUntil(() => isReady().catch(() => false), { timeout: 120_000, interval: 200 });
}

/** Nothing is allowed without the token. */
export async function startConsul(token) {
  const [http, server, lan] = await freePorts(3);
  const settings = `
    disable_update_check = true
    primary_datacenter = "dc1"
    connect { enabled = false }
    ports { http = ${http}, server = ${server}, serf_lan = ${lan}, serf_wan = -1, dns = -1, grpc = -1 }
    acl { enabled = true, default_policy = "deny", tokens { master = "${token}", agent = "${token}" } }`;
  const url = `http://127.0.0.1:${http}`;
  const ask = (method, path, body) =>
    fetch(`${url}/v1/${path}`, { method, body, headers: { "x-consul-token": token } });
  const command = [
    program(...TOOLS.consul),
    "agent",
    "-dev",
    "-bind=127.0.0.1",
    "-client=127.0.0.1",
    `-hcl=${settings}`,
  ];
  // A session needs a leader, and this node in its catalogue.
  await start(command, {}, async () => (await ask("PUT", "session/create")).ok);
  return { url, ask };
}

/** Azurite is 186 MB that only these tests need, so it goes into the cache of programs and not into package.json. */
function installAzurite() {
  const prefix = join(CACHE, `azurite-${AZURITE}`);
  const marker = join(prefix, ".installed");
  if (!existsSync(marker)) {
    mkdirSync(prefix, { recursive: true });
    const script = '[ -e "$0/.installed" ] || { npm install --prefix "$0" "$@" && touch "$0/.installed"; }';
    const options = ["--ignore-scripts", "--no-audit", "--no-fund", `azurite@${AZURITE}`];
    const { stderr } = spawnSync("flock", [`${prefix}.lock`, "sh", "-c", script, prefix, ...options]);
    if (!existsSync(marker)) throw new Error(`npm could not install Azurite.\n${stderr}`);
  }
  return join(prefix, "node_modules", ".bin", "azurite-blob");
}

export async function startAzurite(account, key) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const options = ["--inMemoryPersistence", "--disableTelemetry", "--skipApiVersionCheck", "--silent"];
  const command = [
    process.execPath,
    installAzurite(),
    "--blobHost",
    "127.0.0.1",
    "--blobPort",
    String(port),
    ...options,
  ];
  await start(command, { AZURITE_ACCOUNTS: `${account}:${key}` }, () => fetch(url).then(() => true));
  return url;
}
