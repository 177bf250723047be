// What a run owes to a store whose write has a second step, as that of S3 with its digest has.
import { expect, it, vi } from "vitest";
import { BackendRefusal, timedOut } from "../../src/stores/backends/failure.js";
import { openBackend } from "../../src/stores/backends/registry.js";
import { LockHeld } from "../../src/stores/store.js";
import { workspace } from "../support/command.js";
import { convert, entry, legacy } from "../support/states.js";
import { runHere } from "./here.js";

vi.mock("../../src/stores/backends/registry.js");

const OLD = legacy({ "aws_eip.a": entry() });
const NEW = convert(OLD).text;

/** Runs `--write` on a store in memory. Each of `after` runs once the call of its name has taken effect. */
async function write(state, after = {}, signal?) {
  const calls = [];
  const called = async (name) => void (calls.push(name), after[name]?.());
  const store = {
    name: "memory",
    identity: "memory",
    lock: () => called("lock").then(() => ({ release: () => called("release") })),
    read: () => called("read").then(() => Buffer.from(state)),
    write: (bytes) => ((state = bytes), called("write")),
    recover: () => called("recover"),
  };
  vi.mocked(openBackend).mockResolvedValue({ workspaces: async () => ["default"], store: () => store });
  const { folder } = workspace({ ".terraform/terraform.tfstate": '{"backend": {"type": "memory"}}' });
  return { ...(await runHere(["--backend", "--write", folder], signal)), calls: calls.join(" ") };
}

const throwing = (error) => () => {
  throw error;
};

it("lets it finish an earlier write under the lock, even if the state is current", async () => {
  expect(await write(NEW)).toMatchObject({ statuses: ["current"], calls: "lock read recover release" });
});

it("lets it finish a write that failed after the state had arrived", async () => {
  expect(await write(OLD, { write: throwing(new BackendRefusal("write", timedOut())) })).toMatchObject({
    statuses: ["upgraded"],
    calls: "lock read recover write read recover release",
  });
});

it.each([
  ["OperationTypeApply", []],
  ["tfstate-upgrade", ["state-locked"]],
])(
  "passes a current state under a lock of %s only if no write of ours can be half done",
  async (Operation, errors) => {
    expect((await write(NEW, { lock: throwing(new LockHeld({ Operation })) })).errors).toEqual(errors);
  },
);

it("starts no write after a signal that came since the read", async () => {
  const controller = new AbortController();
  expect(await write(OLD, { recover: () => controller.abort("SIGINT") }, controller.signal)).toMatchObject({
    errors: ["interrupted"],
    calls: "lock read recover release",
  });
});
