import { afterEach, expect, it, vi } from "vitest";
import { Progress } from "../../src/cli/progress.js";
import { run } from "../../src/cli/run.js";
import { workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";

async function onTerminal(...args) {
  const written = { out: "", err: "" };
  const channel = (name) => ({ isTerminal: true, write: (text) => (written[name] += text) });
  const colours = async () => (colour, text) => `<${colour}>${text}</>`;
  const status = await run(args, {
    inputIsTerminal: () => true,
    out: channel("out"),
    err: channel("err"),
    colours,
  });
  return { status, ...written };
}

const convertExample = (...args) =>
  onTerminal(...args, "-o", workspace().path("out"), fixture("example").path("input.tfstate"));

afterEach(() => vi.useRealTimers());

it("prints the help instead of waiting for input", async () => {
  expect(await onTerminal()).toMatchObject({ status: 1, out: "", err: expect.stringContaining("Usage:") });
});

it("sums up, and points to the next step", async () => {
  expect((await convertExample()).err).toMatch(
    /^<green>Upgraded:<\/> format 3 to 4, 2 objects, 0 data sources, 1 output\.\nNext: .*--target 1\.x/,
  );
  expect((await convertExample("--target", "1.x", "--no-color")).err).toMatch(
    /\nUpgraded: .* 4 notes\.\nNext: run `terraform init`/,
  );
  expect((await convertExample("--quiet")).err).toBe("");
});

it("shows progress only once a run has lasted, and clears it", () => {
  vi.useFakeTimers();
  const written = [];
  const progress = new Progress({ isTerminal: true, write: (text) => written.push(text) });
  progress.show("Checking", 1, 3);
  vi.advanceTimersByTime(500);
  progress.show("Checking", 2, 3);
  progress.clear();
  expect(written).toEqual(["\r\x1b[KChecking 2 of 3", "\r\x1b[K"]);
});
