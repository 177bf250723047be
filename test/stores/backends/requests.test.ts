import { describe, expect, it, onTestFinished, vi } from "vitest";
import { attempt, PACE } from "../../../src/stores/backends/attempt.js";
import { takeLock } from "../../../src/stores/backends/lock.js";
import { proxyFor } from "../../../src/stores/backends/proxy.js";
import { send } from "../../../src/stores/backends/request.js";
import { agentFor } from "../../../src/stores/backends/transport.js";
import { parseLockRecord } from "../../../src/stores/store.js";
import { withoutPauses } from "./faults.js";
import { serve } from "./proxy.js";
import { refusalOf } from "./refusal.js";

vi.mock("../../../src/stores/backends/transport.js", { spy: true });

describe("an attempt", () => {
  withoutPauses();
  const failing = (fields) => Object.assign(new Error("hunter2"), fields);

  it.each([
    [{ code: "ECONNRESET" }, "the connection failed (ECONNRESET)", [false, true, true]],
    [{ cause: { code: "ECONNREFUSED" } }, "the connection failed (ECONNREFUSED)", [false, false, false]],
    [{ statusCode: 503 }, "the server answered 503", [false, true, true]],
    [
      { name: "ThrottlingException", $metadata: { httpStatusCode: 400 } },
      "the server answered 400 (ThrottlingException)",
      [false, false, false],
    ],
    [{ status: 403, code: "hunter2" }, "the server answered 403", [false]],
  ])("words and repeats %j", async (fields, reason, repeats) => {
    const tries = [];
    const message = await refusalOf(() =>
      attempt("do it", (_, isRepeat) => (tries.push(isRepeat), Promise.reject(failing(fields)))),
    );
    expect(message).toContain(`Can't do it: ${reason}.`);
    expect(tries).toEqual(repeats);
  });

  it.each([
    ["after a try that got no answer", 1, 1],
    ["before anything was sent", 0, 0],
  ])("to lock releases only what it may hold, when the sign-in fails %s", async (_, lost, releases) => {
    const signIn = () => attempt("sign in", () => Promise.reject(failing({ statusCode: 503 })));
    let tries = 0;
    const take = () => (tries++ < lost ? Promise.reject(failing({ code: "ECONNRESET" })) : signIn());
    const release = vi.fn();
    expect(await refusalOf(() => takeLock({ id: "", workspace: "", take, release }))).toContain(
      "Can't sign in",
    );
    expect(release).toHaveBeenCalledTimes(releases);
  });

  it("ends even if the request ignores its signal", async () => {
    const signals = [];
    const hanging = (signal) => new Promise(() => signals.push(signal));
    expect(await refusalOf(() => attempt("do it", hanging, 5))).toContain("didn't answer in time");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true]);
  });

  it("gives up a transfer that stalls, long before its limit", async () => {
    const server = await serve((_, response) => response.write("{"));
    const { request } = PACE;
    onTestFinished(() => (server.close(), void (PACE.request = request)));
    PACE.request = 20;
    const get = (signal) => send({ url: new URL(server.url), signal }, { env: {} });
    expect(await refusalOf(() => attempt("do it", get, PACE.transfer))).toContain("didn't answer in time");
  });
});

it.each([
  ["https://a.example", "", true],
  ["http://a.example", "", false],
  ["https://localhost", "", false],
  ["https://[::1]", "", false],
  ["https://a.example", "*", false],
  ["https://a.example", "other, A.example", false],
  ["https://b.a.example", "a.example", false],
  ["https://ba.example", "a.example", true],
  ["https://a.example", ".a.example", true],
  ["https://b.a.example", "*.a.example", false],
  ["https://a.example", "a.example:443", false],
  ["https://a.example:8443", "a.example:443", true],
  ["https://192.0.2.7", "192.0.2.0/24", false],
  ["https://192.0.2.7", "192.0.2.0/30,192.0.2.0/99", true],
])("decides on the proxy for %s, given NO_PROXY=%s", (url, NO_PROXY, isProxied) => {
  expect(proxyFor(new URL(url), { https_proxy: "proxy:3128", NO_PROXY })).toBe(
    isProxied ? "http://proxy:3128" : undefined,
  );
});

it("offers no client certificate to another host that it is redirected to", async () => {
  const other = await serve((_, response) => response.end());
  const first = await serve((_, response) => response.writeHead(307, { location: other.url }).end());
  onTestFinished(() => [first, other].forEach(({ close }) => close()));
  vi.mocked(agentFor).mockClear();
  const transport = { env: {}, cert: "ours", key: "ours" };
  await send({ url: new URL(first.url), signal: new AbortController().signal }, transport);
  expect(vi.mocked(agentFor).mock.calls.map(([, given]) => given)).toEqual([transport, { env: {} }]);
});

it("takes what it can from a lock record", () => {
  expect(parseLockRecord('{"ID": "a", "Who": 7, "Other": "b"}')).toEqual({ ID: "a" });
  expect(parseLockRecord(`{"Who": "${"x".repeat(999)}"}`).Who).toHaveLength(200);
  for (const damaged of [undefined, "", "null", "<html>"]) expect(parseLockRecord(damaged)).toEqual({});
});
