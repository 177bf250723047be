// Another program acts on the file at a chosen moment of a run.
import {
  appendFileSync,
  closeSync,
  linkSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { workspace } from "../support/command.js";
import { convert, entry, legacy } from "../support/states.js";
import { runHere } from "./here.js";

/** It hears of each call of the file system before that is made. */
const watcher = vi.hoisted(() => ({ hear: undefined }));
afterEach(() => void (watcher.hear = undefined));

vi.mock("node:fs", async (importOriginal) => {
  const entries = Object.entries(await importOriginal()).map(([name, real]) => {
    if (!name.endsWith("Sync")) return [name, real];
    return [name, Object.assign((...args) => (watcher.hear?.(name, ...args), real(...args)), real)];
  });
  return Object.fromEntries(entries);
});

/** Acts once, just before the first call that `isMoment` accepts. */
function before(isMoment, act) {
  watcher.hear = (...call) => {
    if (!isMoment(...call)) return;
    watcher.hear = undefined;
    act();
  };
}

const firstFlush = (name) => name === "fsyncSync";

function replaceByRename(path, content) {
  writeFileSync(`${path}.new`, content);
  renameSync(`${path}.new`, path);
}

const OLD = legacy({ "aws_eip.a": entry() });
const NEW = convert(OLD).text;
const THEIRS = legacy({ "aws_eip.a": entry(), "aws_eip.b": entry() });

it("refuses a file that grows while it is read", async () => {
  const { path } = workspace({ s: OLD });
  before(
    (name) => name === "readSync",
    () => appendFileSync(path("s"), "  "),
  );
  expect((await runHere(["--check", path("s")])).errors).toEqual(["state-changed"]);
});

it("locks again when the file was replaced between the open and the lock", async () => {
  const { path, read } = workspace({ s: OLD });
  let isOpen = false;
  const afterOpen = (name, _, flags) => isOpen || void (isOpen = name === "openSync" && flags === "r+");
  before(afterOpen, () => replaceByRename(path("s"), THEIRS));
  expect([(await runHere(["-w", path("s")])).errors, read("s")]).toEqual([[], convert(THEIRS).text]);
});

it("stands back when the name leads to a file that it has not locked, even with the same bytes", async () => {
  const { path, read } = workspace({ s: OLD });
  before(firstFlush, () => replaceByRename(path("s"), OLD));
  expect([(await runHere(["-w", path("s")])).errors, read("s")]).toEqual([["state-changed"], OLD]);
});

it("sees a change in the last byte of a large file", async () => {
  const large = OLD.padEnd(3 << 20);
  const { path } = workspace({ s: large });
  before(firstFlush, () => writeFileSync(path("s"), `${large.slice(0, -1)}\n`));
  expect((await runHere(["-w", path("s")])).errors).toEqual(["state-changed"]);
});

it("doesn't replace an output file that has appeared since it looked", async () => {
  const { path, read } = workspace({ s: OLD });
  before(firstFlush, () => writeFileSync(path("out"), THEIRS));
  const { errors } = await runHere(["-o", path("out"), path("s")]);
  expect([errors, read("out")]).toEqual([["state-changed"], THEIRS]);
});

// Only Linux can tell whether a file is open elsewhere.
it.runIf(process.platform === "linux")(
  "puts back a hard-linked file that is opened at the last moment",
  async () => {
    const { path, read, list } = workspace({ s: OLD });
    linkSync(path("s"), path("other"));
    before(
      (name, _, to) => name === "renameSync" && to === path("s"),
      () => {
        const descriptor = openSync(path("s"), "r+");
        onTestFinished(() => closeSync(descriptor));
      },
    );
    expect((await runHere(["-w", path("s")])).errors).toEqual(["state-hard-linked"]);
    expect([read("s"), read("other"), list()]).toEqual([OLD, OLD, ["other", "s"]]);
  },
);

it("flushes each file before it gets its name, and the backup's folder before the state is replaced", async () => {
  const { path } = workspace({ s: OLD });
  const calls = [];
  watcher.hear = (name) => calls.push(...(/^(fsync|link|rename)Sync$/.exec(name)?.slice(1) ?? []));
  await runHere(["-w", path("s")]);
  const [backup, receipt, state, folder] = ["fsync link", "fsync rename", "fsync rename", "fsync"];
  expect(calls.join(" ")).toBe([backup, receipt, folder, state, folder].join(" "));
});

it("makes a backup where the file system has no hard links", async () => {
  const { path, read } = workspace({ s: OLD });
  watcher.hear = (name) => {
    if (name === "linkSync") throw Object.assign(new Error(), { code: "EPERM" });
  };
  const [{ backup }] = (await runHere(["-w", path("s")])).files;
  expect([read("s"), readFileSync(backup, "utf8")]).toEqual([NEW, OLD]);
});
