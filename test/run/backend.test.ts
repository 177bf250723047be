import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { withoutPauses } from "../stores/backends/faults.js";
import { FAULTS, startProxy } from "../stores/backends/proxy.js";
import { lockedAt, startStateServer } from "../stores/http/server.js";
import { workspace } from "../support/command.js";
import { convert, entry, legacy } from "../support/states.js";
import { digest, runHere } from "./here.js";

const stateOf = (id) => legacy({ "aws_eip.a": entry({ id }) });
const OLD = stateOf("/a");
const NEW = convert(OLD).text;
const pointerTo = (type, config) => JSON.stringify({ version: 3, backend: { type, config } });

/** Working folders that point to these paths of one HTTP backend, behind a proxy. */
async function estate(pathByFolder: Record<string, string> = { a: "/a" }, files = {}) {
  const server = await startStateServer();
  const proxy = await startProxy(server.url);
  onTestFinished(() => [server, proxy].forEach(({ close }) => close()));
  const pointers = Object.entries(pathByFolder).map(([folder, path]) => {
    server.states.set(path, Buffer.from(stateOf(path)));
    return [`${folder}/.terraform/terraform.tfstate`, pointerTo("http", lockedAt(proxy.url + path))];
  });
  const space = workspace({ ...Object.fromEntries(pointers), ...files });
  return {
    ...space,
    server,
    proxy,
    stored: (path = "/a") => String(server.states.get(path)),
    methods: () => proxy.seen.map(({ method }) => method),
    backups: () => space.list().filter((name) => name.endsWith(".backup")),
    here: (args, signal?) => runHere([...args, "--backend", space.folder], signal),
  };
}

withoutPauses();

it("checks with no lock and no write", async () => {
  const { here, methods, backups, proxy } = await estate();
  expect(await here(["--check"])).toMatchObject({
    status: 2,
    files: [{ path: `${proxy.url}/a`, status: "outdated" }],
  });
  expect([methods(), backups()]).toEqual([["GET"], []]);
});

it("backs up in private, writes and reads back under the lock, and restores", async () => {
  const { here, stored, methods, path, server } = await estate();
  const [{ status, backup }] = (await here(["--write"])).files;
  expect([status, stored(), server.locks.size]).toEqual(["upgraded", NEW, 0]);
  expect(methods().join(" ")).toMatch(/^LOCK (GET )+POST GET UNLOCK$/);
  expect([dirname(backup), readFileSync(backup, "utf8"), statSync(backup).mode & 0o777]).toEqual([
    path("a"),
    OLD,
    0o600,
  ]);
  expect(basename(backup)).toMatch(/^default\.[0-9a-f]{12}\.tfstate\.\d{10}\.backup$/);

  expect((await here(["--write"])).statuses).toEqual(["current"]);
  expect([(await here(["--restore"])).statuses, stored(), server.locks.size]).toEqual([["restored"], OLD, 0]);
});

it("never restores a backup into another state that the folder now points to", async () => {
  const { here, path, proxy, server, stored } = await estate();
  await here(["--write"]);
  server.states.set("/b", server.states.get("/a"));
  writeFileSync(path("a/.terraform/terraform.tfstate"), pointerTo("http", lockedAt(`${proxy.url}/b`)));
  expect([(await here(["--restore"])).errors, stored("/b")]).toEqual([["no-backup"], NEW]);
});

it("doesn't bring back a state that has been deleted since its upgrade", async () => {
  const { here, server } = await estate();
  await here(["--write"]);
  server.states.clear();
  expect([(await here(["--restore"])).errors, server.states.size]).toEqual([["written-since"], 0]);
});

it("takes each state once, local ones too, and goes on after what it can't reach", async () => {
  const { here, server, folder, proxy } = await estate(
    { one: "/a", two: "/a", unused: "/none", "unit/.terragrunt-cache/x/y": "/b" },
    {
      "local/terraform.tfstate": OLD,
      "named/.terraform/terraform.tfstate": pointerTo("local", { path: "state.json" }),
      "named/state.json": OLD,
      "pg/.terraform/terraform.tfstate": pointerTo("pg", {}),
    },
  );
  server.states.delete("/none");
  const short = (path) => path?.replace(folder, "").replace(proxy.url, "http:");
  const { files } = await here(["--write"]);
  expect(
    files.map(({ status, path, backup }) => [status, short(path), backup && short(dirname(backup))]),
  ).toEqual([
    ["upgraded", "/local/terraform.tfstate", "/local"],
    ["upgraded", "/named/state.json", "/named"],
    ["failed", "/pg/.terraform/terraform.tfstate", null],
    ["upgraded", "http:/a", "/one"],
    ["upgraded", "http:/b", "/unit"],
    ["skipped", "http:/none", null],
  ]);
});

it("takes one address once for each login, since a server may choose the state by it", async () => {
  const { here, path, proxy } = await estate({ a: "/a", b: "/a", c: "/a", d: "/a" });
  const logins = { b: { username: "blue" }, c: { username: "blue" }, d: { headers: { "x-team": "green" } } };
  for (const [folder, login] of Object.entries(logins)) {
    writeFileSync(
      path(`${folder}/.terraform/terraform.tfstate`),
      pointerTo("http", { address: `${proxy.url}/a`, ...login }),
    );
  }
  expect((await here(["--check"])).statuses).toEqual(["outdated", "outdated", "outdated"]);
});

it("narrows to the workspaces that are named, and does nothing if one is mistyped", async () => {
  const { here, stored } = await estate(undefined, {
    "local/terraform.tfstate.d/blue/terraform.tfstate": OLD,
  });
  expect(await here(["--write", "--workspace", "default", "--workspace", "bleu"])).toMatchObject({
    files: [],
    errors: ["unmatched-workspace"],
  });
  expect([(await here(["--write", "--workspace", "blue"])).statuses, stored()]).toEqual([["upgraded"], OLD]);
});

it("has several states in hand at once, and reports them in order whichever ends first", async () => {
  const names = ["a", "b", "c", "d"];
  const { here, proxy } = await estate(Object.fromEntries(names.map((name) => [name, `/${name}`])));
  const waiting = [];
  // No request is answered until all have come, and then the last is answered first.
  proxy.faultAt = () =>
    new Promise((resolve) => {
      if (waiting.unshift(resolve) < names.length) return;
      waiting.forEach((release, position) => setTimeout(release, position * 10));
    });
  expect((await here(["--check"])).files.map(({ path }) => basename(path))).toEqual(names);
});

it("names the holder of a lock, leaves the lock alone, and waits if asked to", async () => {
  const { here, server, stored, proxy } = await estate();
  server.locks.set("/a", Buffer.from('{"ID": "theirs", "Who": "ci@runner"}'));
  expect(await here(["--write", "--force"])).toMatchObject({
    errors: ["state-locked"],
    said: expect.stringMatching(/ci@runner.*theirs.*force-unlock/),
  });
  expect([stored(), server.locks.size]).toEqual([OLD, 1]);

  let tries = 0;
  proxy.faultAt = ({ method }) => void (method === "LOCK" && ++tries === 2 && server.locks.clear());
  expect([(await here(["--write", "--lock-timeout", "1m"])).status, stored()]).toEqual([0, NEW]);
});

it("fails a write that doesn't read back, and names the backup", async () => {
  const { here, server, proxy, methods } = await estate();
  proxy.faultAt = () =>
    void (methods().at(-2) === "POST" && server.states.set("/a", Buffer.from(NEW.slice(0, 99))));
  const { errors, files } = await here(["--write"]);
  expect([errors, readFileSync(files[0].backup, "utf8"), server.locks.size]).toEqual([
    ["write-unconfirmed"],
    OLD,
    0,
  ]);
});

it("keeps the backup when a write that got no answer has left other bytes", async () => {
  const { here, server, proxy, backups, read } = await estate();
  proxy.faultAt = ({ method }) => {
    if (method !== "POST") return undefined;
    server.states.set("/a", Buffer.from(NEW.slice(0, 99)));
    return "drop-before";
  };
  const { errors, files } = await here(["--write"]);
  expect([errors, backups().map(read)]).toEqual([["state-changed"], [OLD]]);
  expect(readFileSync(files[0].backup, "utf8")).toBe(OLD);
});

it("writes nothing if the backup can't be made", async () => {
  const { here, proxy, path, stored, server } = await estate();
  proxy.faultAt = () => void rmSync(path("a"), { recursive: true, force: true });
  expect([(await here(["--write"])).errors, stored(), server.locks.size]).toEqual([["write-failed"], OLD, 0]);
});

/** LOCK, GET, the store's own look before it writes, POST, GET and UNLOCK. */
const REQUESTS = [1, 2, 3, 4, 5, 6];

describe.each(FAULTS)("with the fault %s", (fault) => {
  it.each(["once", "from then on"])(
    "at each request, %s, a state stays whole and can be restored",
    async (span) => {
      for (const position of REQUESTS) {
        const at = `request ${position}`;
        const { here, proxy, server, stored, backups, read } = await estate();
        proxy.faultAt = ({ number }) =>
          number === position || (span !== "once" && number > position) ? fault : undefined;
        const { status, statuses, errors, said } = await here(["--write"]);
        expect(proxy.seen.length, at).toBeGreaterThanOrEqual(position);
        expect(statuses[0] === "upgraded" ? [NEW] : [OLD, NEW], at).toContain(stored());
        expect(errors, at).not.toContain("internal-error");
        expect(status, at).toBe(errors.length > 0 ? 1 : 0);
        if (server.locks.size > 0) {
          expect(said, at).toContain(`force-unlock ${JSON.parse(server.locks.get("/a")).ID}`);
        }
        if (stored() === NEW) expect(backups().map(read), at).toEqual([OLD]);
        if (stored() === NEW && statuses[0] === "failed") expect(errors, at).toContain("write-unconfirmed");

        proxy.faultAt = () => undefined;
        server.locks.clear();
        await here(["--restore"]);
        expect(stored(), at).toBe(OLD);
      }
    },
  );
});

it.each(REQUESTS)(
  "unlocks, reports and ends by the signal that comes during request %i",
  async (position) => {
    const signal = position % 2 ? "SIGINT" : "SIGTERM";
    const { start, proxy, server, stored, backups, list } = await estate();
    const { child, ended } = start(["--backend", "--write", "--report", "json", "."], { NO_PROXY: "*" });
    proxy.faultAt = async ({ number }) => {
      if (number !== position) return undefined;
      child.kill(signal);
      return new Promise((resolve) => setTimeout(resolve, 50));
    };
    const end = await ended;
    const { statuses, errors } = digest(end.stdout);
    expect([end.signal, errors, server.locks.size]).toEqual([signal, ["interrupted"], 0]);
    // Once the backup is made, the state is finished.
    expect([statuses, stored(), backups().length]).toEqual(
      position <= 2 ? [[], OLD, 0] : [["upgraded"], NEW, 1],
    );
    expect(list().filter((name) => name.endsWith(".tmp"))).toEqual([]);
  },
);

it.each([["--check"], ["--write"]])(
  "gives up a read that hangs as soon as a signal comes: %s",
  async (mode) => {
    const { here, proxy, server } = await estate();
    const controller = new AbortController();
    proxy.faultAt = ({ method }) =>
      method === "GET" ? new Promise(() => controller.abort("SIGINT")) : undefined;
    expect(await here([mode], controller.signal)).toMatchObject({ statuses: [], errors: ["interrupted"] });
    expect([server.locks.size, proxy.seen.filter(({ method }) => method === "GET").length]).toEqual([0, 1]);
  },
);
