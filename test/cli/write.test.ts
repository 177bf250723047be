import {
  chmodSync,
  chownSync,
  lstatSync,
  readdirSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { expect, it } from "vitest";
import { until, workspace } from "../support/command.js";
import { convert, entry, format4, legacy } from "../support/states.js";

const OLD = legacy({ "aws_eip.a": entry() });
const LARGE = legacy(
  Object.fromEntries(
    Array.from({ length: 8000 }, (_, index) => [`aws_eip.a.${index}`, entry({ pad: "x".repeat(1000) })]),
  ),
);
const LARGE_UPGRADED = convert(LARGE).text;
const LOCK = JSON.stringify({
  ID: "a1",
  Operation: "OperationTypeApply",
  Who: "ci@runner\u001b[2J",
  Created: "2019-01-01T00:00:00Z",
});
const modeOf = (path) => statSync(path).mode & 0o777;
const isBackup = (name) => name.endsWith(".backup");

it("makes a private backup, then replaces the state with its mode and owner", () => {
  const { run, read, list, path } = workspace({ "s.tfstate": OLD });
  chmodSync(path("s.tfstate"), 0o640);
  // Only root can give a file away. For anyone else, the owner to keep is their own.
  if (process.getuid() === 0) chownSync(path("s.tfstate"), 1234, 5678);
  const { uid, gid } = statSync(path("s.tfstate"));
  expect(run(["-w", "s.tfstate"]).status).toBe(0);
  expect(list()).toEqual([
    expect.stringMatching(/^\.s\.tfstate\.\d{10}\.sha256$/),
    "s.tfstate",
    expect.stringMatching(/^s\.tfstate\.\d{10}\.backup$/),
  ]);
  expect(list().slice(1).map(read)).toEqual([convert(OLD).text, OLD]);
  expect(list().map(path).map(modeOf)).toEqual([0o600, 0o640, 0o600]);
  for (const name of list()) expect(statSync(path(name))).toMatchObject({ uid, gid });
});

it("never writes over an earlier backup", () => {
  const now = Math.floor(Date.now() / 1000);
  const taken = Array.from({ length: 60 }, (_, second) => [`s.${now + second}.backup`, "earlier"]);
  const { run, read, list } = workspace({ s: OLD, ...Object.fromEntries(taken) });
  run(["-w", "s"]);
  expect(list().filter(isBackup).map(read)).toEqual([...taken.map(() => "earlier"), OLD]);
});

it("doesn't touch a current file", () => {
  const { run, list, path } = workspace({ s: format4([]) });
  const { ino, mtimeMs } = statSync(path("s"));
  expect(run(["-w", "s"]).status).toBe(0);
  expect([statSync(path("s")), list()]).toMatchObject([{ ino, mtimeMs }, ["s"]]);
});

it("writes through a link, and sees a lock beside its target", () => {
  const { run, read, path } = workspace({ "real/s": OLD, "real/.s.lock.info": LOCK });
  symlinkSync("real/s", path("link"));
  expect(run(["-w", "link"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("locked by ci@runner\\u001b[2J (OperationTypeApply"),
  });
  expect(read("real/s")).toBe(OLD);
  expect(run(["-w", "--force", "link"]).status).toBe(0);
  expect([lstatSync(path("link")).isSymbolicLink(), read("real/s")]).toEqual([true, convert(OLD).text]);
});

it.each([
  ["backup", OLD.padEnd(5000)],
  ["new state", JSON.stringify(JSON.parse(legacy({ "aws_eip.a": entry({ pad: "<".repeat(1000) }) })))],
])("leaves only the old state when the disk fills up during the %s", (_, input) => {
  const { shell, run, read, list } = workspace({ s: input });
  expect(shell("ulimit -f 4; tfstate-upgrade -w s")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("write-failed"),
  });
  expect([read("s"), list()]).toEqual([input, ["s"]]);
  expect(run(["-w", "s"]).status).toBe(0);
});

/** Starts a write, and stops the process at a moment when the folder has what `isReached` looks for. */
async function stoppedAt(isReached) {
  for (let attempt = 0; attempt < 20; attempt++) {
    const space = workspace({ s: LARGE });
    chmodSync(space.path("s"), 0o644);
    const { child, status } = space.start(["-w", "s"]);
    await until(() => isReached(readdirSync(space.folder)) || child.exitCode !== null);
    child.kill("SIGSTOP");
    if (isReached(readdirSync(space.folder))) return { ...space, child, status };
    child.kill("SIGKILL");
    await status;
  }
  throw new Error("The write always ended before it could be stopped.");
}

const hasTemporary = (names) => names.some((name) => name.endsWith(".tmp"));
const MOMENTS = {
  "while it writes the backup": (names) => hasTemporary(names) && !names.some(isBackup),
  "once the backup is there": (names) => names.some(isBackup),
  "while it writes the new state": (names) => hasTemporary(names) && names.some(isBackup),
};

it.each(Object.entries(MOMENTS))("survives a kill %s", async (_, isReached) => {
  const { child, status, read, list, path, run } = await stoppedAt(isReached);
  child.kill("SIGKILL");
  await status;
  expect([LARGE, LARGE_UPGRADED].includes(read("s"))).toBe(true);
  for (const backup of list().filter(isBackup)) expect(modeOf(path(backup))).toBe(0o600);
  // A usual .gitignore has *.tfstate.*, which must match whatever the state is called.
  for (const name of list().filter((name) => name.endsWith(".tmp"))) expect(name).toContain(".tfstate.");
  expect(run(["-w", "s"]).status).toBe(0);
  expect(list().filter((name) => /\.(tmp|lock\.info)$/.test(name))).toEqual([]);
  expect(read("s") === LARGE_UPGRADED).toBe(true);
  expect(
    list()
      .filter(isBackup)
      .every((name) => read(name) === LARGE),
  ).toBe(true);
});

it.each([
  ["in place", (path, content) => writeFileSync(path("s"), content)],
  [
    "by a rename",
    (path, content) => (writeFileSync(path("new"), content), renameSync(path("new"), path("s"))),
  ],
])("stands back when a program that takes no lock writes the state %s", async (_, write) => {
  const content = LARGE.replace('"serial": 7', '"serial": 8');
  const { child, status, read, list, path } = await stoppedAt(MOMENTS["while it writes the backup"]);
  write(path, content);
  child.kill("SIGCONT");
  expect(await status).toBe(1);
  expect(read("s") === content).toBe(true);
  expect(list()).toEqual(["s"]);
});

it("ends with a whole state and one backup when runs race", async () => {
  const { start, read, list } = workspace({ s: LARGE });
  expect(await Promise.all([0, 1, 2].map(() => start(["-w", "s"]).status))).toContain(0);
  const [, state, backup, ...others] = list();
  expect([read(state) === LARGE_UPGRADED, read(backup) === LARGE, others]).toEqual([true, true, []]);
});
