import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { openHttp } from "../../../src/stores/http/index.js";
import { describeFaults, lockRecord, NEW, OLD, upgrade, withoutPauses } from "../backends/faults.js";
import { serve, startProxy } from "../backends/proxy.js";
import { refusalOf } from "../backends/refusal.js";
import { describeStore } from "../contract.js";
import { lockedAt, startStateServer } from "./server.js";

const server = await startStateServer();
afterAll(server.close);

const open = async (settings, env = {}) => (await openHttp(settings, { folder: ".", env })).store("default");

function newPath(bytes?: Buffer) {
  const path = `/${randomUUID()}`;
  if (bytes) server.states.set(path, bytes);
  return path;
}

async function closing<T extends { close(): void }>(starting: Promise<T>) {
  const started = await starting;
  onTestFinished(started.close);
  return started;
}

for (const locks of [true, false]) {
  const name = locks ? "HTTP" : "HTTP without a lock";
  const openAt = (address) => open(locks ? lockedAt(address) : { address });
  describeStore(
    name,
    (path = newPath()) => ({
      open: () => openAt(server.url + path),
      put: (bytes) => server.states.set(path, bytes),
      get: () => server.states.get(path),
    }),
    { locks, noticesChange: true },
  );
  describeFaults(
    name,
    () => server.url,
    async (url, bytes, path = newPath(bytes)) => ({
      store: await openAt(url + path),
      stored: async () => server.states.get(path),
      isLocked: async () => server.locks.has(path),
    }),
  );
}

describe("the HTTP store", () => {
  withoutPauses();

  it("takes its methods, login and headers from the settings and the environment", async () => {
    const proxy = await closing(startProxy(server.url));
    const address = proxy.url + newPath(OLD);
    const settings = { address: null, update_method: "PUT", username: "me", headers: { "X-Team": "core" } };
    const store = await open(settings, { TF_HTTP_ADDRESS: address, TF_HTTP_PASSWORD: "pw" });
    expect(await upgrade(store)).toEqual([]);
    expect(proxy.seen.map(({ method }) => method)).toEqual(["GET", "GET", "PUT"]);
    for (const { headers } of proxy.seen) {
      expect(headers).toMatchObject({ authorization: "Basic bWU6cHc=", "x-team": "core" });
    }
  });

  it("keeps the login and the query out of its name, and still tells queries apart", async () => {
    const at = (state) => open({ address: `http://me:pw@127.0.0.1:9/s?token=hunter2&state=${state}` });
    const [a, b] = [await at("a"), await at("b")];
    expect(a.name).toMatch(/^http:\/\/127\.0\.0\.1:9\/s\?query-[0-9a-f]{12}$/);
    expect(a.identity).not.toBe(b.identity);
  });

  it("never takes another workspace for its one state", async () => {
    const backend = await openHttp({ address: server.url }, { folder: ".", env: {} });
    expect(await refusalOf(async () => backend.store("staging"))).toContain("has no workspaces");
  });

  it("refuses a lock that it could not release", async () => {
    const settings = { address: server.url, lock_address: server.url };
    expect(await refusalOf(() => open(settings))).toContain("unlock_address is missing");
  });

  it("loses a race between its last look and its write, where the server has entity tags", async () => {
    const [proxy, path] = [await closing(startProxy(server.url)), newPath(OLD)];
    proxy.faultAt = ({ method }) =>
      void (method === "POST" && server.states.set(path, Buffer.from("theirs")));
    const errors = await upgrade(await open({ address: proxy.url + path }));
    expect(errors).toMatchObject([{ diagnostic: { code: "state-changed" } }]);
    expect(String(server.states.get(path))).toBe("theirs");
  });

  it("leaves alone a lock that another took while the answer to its unlock was lost", async () => {
    const [proxy, path] = [await closing(startProxy(server.url)), newPath(OLD)];
    const theirs = Buffer.from(JSON.stringify(lockRecord()));
    const lock = await (await open(lockedAt(proxy.url + path))).lock(lockRecord());
    proxy.faultAt = ({ number }) => (number === 2 ? "drop-after" : void server.locks.set(path, theirs));
    await lock.release();
    expect(server.locks.get(path)).toBe(theirs);
  });

  it("owns up to a lock that may be its own, where the server names no holder", async () => {
    let requests = 0;
    const { url } = await closing(
      serve((_, response) => (requests++ === 0 ? response.destroy() : response.writeHead(423).end())),
    );
    const store = await open(lockedAt(url));
    expect(await refusalOf(() => store.lock(lockRecord()))).toContain("terraform force-unlock");
  });

  it("owns up to a lock that the server won't release", async () => {
    const { url } = await closing(
      serve(({ method }, response) => response.writeHead(method === "LOCK" ? 200 : 409).end()),
    );
    const lock = await (await open(lockedAt(url))).lock(lockRecord());
    expect(await refusalOf(lock.release)).toContain(`terraform force-unlock ${lock.id}`);
  });

  it("doesn't speak of a lock where it never reached the server", async () => {
    const closed = await serve(() => undefined);
    closed.close();
    const store = await open(lockedAt(closed.url));
    expect(await refusalOf(() => store.lock(lockRecord()))).toMatch(/^Can't lock the state: .*ECONNREFUSED/);
  });

  describe("on a redirect", () => {
    const redirecting = (status, to) =>
      closing(serve(({ url }, response) => response.writeHead(status, { location: to + url }).end()));

    it("reads from another host without its credentials, and sends no state there", async () => {
      const [other, path] = [await closing(startProxy(server.url)), newPath(OLD)];
      const { host } = new URL((await redirecting(307, other.url)).url);
      const address = `http://me:pw@${host}${path}`;
      for (const login of [{}, { username: "me", password: "pw", headers: { "X-Token": "pw" } }]) {
        const store = await open({ address, ...login });
        expect(await store.read()).toEqual(OLD);
        expect(await refusalOf(() => store.write(NEW))).toContain("redirected");
      }
      const seen = other.seen.map(({ method, headers }) => `${method} ${Object.keys(headers).sort()}`);
      expect(new Set(seen)).toEqual(new Set(["GET connection,host"]));
    });

    it.each([
      [307, NEW],
      [302, OLD],
    ])("on the same host, follows a %i with a write only if the method is kept", async (status, result) => {
      const path = newPath(OLD);
      const { url } = await closing(
        serve((request, response) => {
          if (request.headers.authorization === undefined) response.writeHead(401).end();
          else if (request.url === "/moved") response.writeHead(status, { location: path }).end();
          else server.listener(request, response);
        }),
      );
      const errors = await upgrade(await open({ address: `${url}/moved`, username: "me" }));
      expect([errors.length, server.states.get(path)]).toEqual([result === NEW ? 0 : 1, result]);
    });

    it("gives up on a loop", async () => {
      const store = await open({ address: (await redirecting(302, "")).url });
      expect(await refusalOf(store.read)).toContain("too often");
    });
  });

  it("refuses a state past the size limit without downloading it", async () => {
    const { url } = await closing(
      serve((_, response) => response.writeHead(200, { "content-length": 2 ** 30 }).write("{")),
    );
    await expect((await open({ address: url })).read()).rejects.toMatchObject({
      diagnostic: { code: "input-too-large" },
    });
  });

  it("doesn't take a download that was cut short for the state", async () => {
    const { url } = await closing(
      serve((_, response) =>
        response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy()),
      ),
    );
    expect(await refusalOf((await open({ address: url })).read)).toContain("the connection failed");
  });
});
