import { expect, it } from "vitest";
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
    catchSignals: () => new AbortController().signal,
    colours,
  });
  return { status, ...written };
}

const convertExample = (...args) =>
  onTerminal(...args, "-o", workspace().path("out"), fixture("example").path("input.tfstate"));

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
