// What the settings make of a request. The real Consul is in test/terraform/backends/consul.test.ts.
import { afterAll, describe, expect, it } from "vitest";
import { openConsul } from "../../../src/stores/consul/index.js";
import { workspace } from "../../support/command.js";
import { serve } from "../backends/proxy.js";

let last;
const server = await serve((request, response) => {
  last = request;
  response.writeHead(404).end();
});
afterAll(server.close);
const { host } = new URL(server.url);

const open = async (settings, env = {}) =>
  openConsul(
    { path: "p", ...settings },
    { folder: workspace({ token: "in-file\n" }).folder, env: { CONSUL_HTTP_ADDR: host, ...env } },
  );

async function requestWith(settings, env) {
  await (await open(settings, env)).store("default").read();
  return last;
}

describe("Consul's settings", () => {
  it.each([
    [{ access_token: "given" }, { CONSUL_HTTP_TOKEN_FILE: "token", CONSUL_HTTP_TOKEN: "set" }, "given"],
    [{ access_token: null }, { CONSUL_HTTP_TOKEN_FILE: "token", CONSUL_HTTP_TOKEN: "set" }, "in-file"],
    [{}, { CONSUL_HTTP_TOKEN: "set" }, "set"],
    [{}, {}, undefined],
  ])("take the token of %j and %j", async (settings, env, token) => {
    expect((await requestWith(settings, env)).headers["x-consul-token"]).toBe(token);
  });

  it.each([
    [{ http_auth: "me:a:b" }, {}, "me:a:b"],
    [{}, { CONSUL_HTTP_AUTH: "me" }, "me:"],
  ])("take the login of %j and %j", async (settings, env, login) => {
    expect((await requestWith(settings, env)).headers.authorization).toBe(`Basic ${btoa(login)}`);
  });

  it("reach a datacenter, a namespace and a partition behind a reverse proxy", async () => {
    const settings = { address: `${server.url}/consul`, path: "a/b?#", datacenter: "dc2" };
    const { url } = await requestWith(settings, { CONSUL_NAMESPACE: "n", CONSUL_PARTITION: "q" });
    expect(url).toBe("/consul/v1/kv/a/b%3F%23?dc=dc2&ns=n&partition=q&consistent=");
  });

  it("tell states apart by server, datacenter and workspace, and not by token", async () => {
    const identity = async (settings, name = "default", env = {}) =>
      (await open(settings, env)).store(name).identity;
    const plain = await identity({});
    expect(await identity({ address: `${server.url}/`, access_token: "other" })).toBe(plain);
    for (const other of [{ datacenter: "dc2" }, { address: "127.0.0.1:9" }]) {
      expect(await identity(other)).not.toBe(plain);
    }
    expect(await identity({}, "other")).not.toBe(plain);
    expect(await identity({ address: server.url }, "default", { CONSUL_HTTP_SSL: "true" })).toContain(
      `https://${host}`,
    );
  });

  it.each([
    [{ path: null }, "path is missing"],
    ...["/hunter2", "a//b", "a/../b", "a/."].map((path) => [{ path }, "path has a leading"]),
    [{ address: "unix:///hunter2" }, "address names a Unix socket"],
    [{ address: "me:hunter2@127.0.0.1" }, "address must be"],
    [{ address: "ftp://hunter2" }, "address must be"],
    [{ scheme: "hunter2" }, "scheme must be"],
    [{ cert_file: "token" }, "key_file is missing"],
    [{ ca_file: "hunter2" }, "ca_file names a file that can't be read"],
    [{ future: "hunter2" }, "future is not implemented"],
  ])("refuse %j by name", async (settings, words) => {
    const { diagnostic } = await open(settings).catch((error) => error);
    expect(diagnostic.message).toContain(words);
    expect(diagnostic.message).not.toContain("hunter2");
  });
});
