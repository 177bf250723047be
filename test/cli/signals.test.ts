import { existsSync, readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { digest } from "../run/here.js";
import { until, workspace } from "../support/command.js";
import { convert, dependingOn, legacy } from "../support/states.js";

const WARNED = legacy({ "aws_eip.a": dependingOn("nothing") });
const NAMES = Array.from({ length: 600 }, (_, number) => `${1000 + number}.tfstate`);

async function interrupted(signal, args, beforeSignal = (child) => child) {
  const space = workspace(Object.fromEntries(NAMES.map((name) => [name, WARNED])));
  const { child, ended } = space.start(["--write", ...args, "."]);
  await until(() => space.read(NAMES[2]) !== WARNED);
  beforeSignal(child).kill(signal);
  const end = await ended;
  const written = NAMES.filter((name) => space.read(name) !== WARNED);
  expect(written.length).toBeLessThan(NAMES.length);
  expect(new Set(written.map(space.read))).toEqual(new Set([convert(WARNED).text]));
  // Each state that was written has its backup and receipt, and nothing else is left.
  expect(readdirSync(space.folder)).toHaveLength(NAMES.length + 2 * written.length);
  return { ...end, written };
}

it.each(["SIGINT", "SIGTERM", "SIGHUP"])(
  "reports each state that it wrote before %s, then ends by it",
  async (signal) => {
    const end = await interrupted(signal, ["--report", "json"]);
    const { files, errors, said } = digest(end.stdout);
    expect([end.signal, errors]).toEqual([signal, ["interrupted"]]);
    expect(said).toContain(`${NAMES.length - end.written.length} states not handled`);
    expect(files).toMatchObject(
      end.written.map((path) => ({
        path,
        status: "upgraded",
        diagnostics: [{ code: "dependency-dropped" }],
      })),
    );
  },
);

it("reports on standard error if the signal has ended its reader too", async () => {
  const { stderr } = await interrupted("SIGINT", [], (child) => (child.stdout.destroy(), child));
  for (const code of ["dependency-dropped", "interrupted", "write-failed"]) expect(stderr).toContain(code);
});

it.runIf(existsSync("/dev/full"))("fails, and keeps the warnings, if the report can't be written", () => {
  expect(workspace({ s: WARNED }).shell("tfstate-upgrade -w s > /dev/full")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/dependency-dropped[^]*write-failed\] the report/),
  });
});

it("can be ended while it waits for standard input", async () => {
  const { child, ended } = workspace().start(["-o", "out"]);
  // More than a pipe holds, so the command is reading once this is through.
  await new Promise((resolve) => child.stdin.write(" ".repeat(2_000_000), resolve));
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
});
