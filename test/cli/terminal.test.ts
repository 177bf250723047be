import { expect, it } from "vitest";
import { run } from "../../src/cli/run.js";
import { workspace } from "../support/command.js";
import { fixture } from "../support/fixtures.js";
import { atVersion, entry, legacy } from "../support/states.js";

async function onTerminal(...args) {
  const written = { out: "", err: "" };
  const channel = (name) => ({ isTerminal: true, columns: 80, write: (text) => (written[name] += text) });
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
    /^<green>upgraded<\/> [^]*format 3\s+to\s+4,\s+2\s+objects\)\n<bold>Next:<\/> .*--target 1\.x/,
  );
  expect((await convertExample("--target", "1.x", "--no-color")).err).toMatch(
    /^Providers: hashicorp\/null latest, hashicorp\/random latest\nupgraded [^]*\nNext: run `terraform init -reconfigure`.*\n$/,
  );
  expect((await convertExample("--quiet")).err).toBe("");
});

/** Runs the command in a folder with this state, and gives the lines of its report. */
async function linesFor(state, ...args) {
  const { folder } = workspace({ "terraform.tfstate": state });
  const { out } = await onTerminal("--no-color", "--target", "1.x", ...args, `${folder}/terraform.tfstate`);
  return out.trimEnd().split("\n");
}

it("takes at most eight lines for an ordinary state, on a narrow terminal too", async () => {
  const state = legacy({
    "aws_subnet.a": atVersion(1),
    "aws_kms_key.a": entry(),
    "aws_nat_gateway.a": entry(),
    "aws_sns_topic.a": entry(),
    "aws_route53_zone.a": entry({ name: "example.com." }),
    "random_string.a": atVersion(1),
    "tls_private_key.a": entry(),
    "null_resource.a": entry({}, { depends_on: ["module.m"] }),
    "data.template_file.a": entry(),
  });
  const lines = await linesFor(state, "--check");
  expect(lines.length).toBeLessThanOrEqual(8);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines.join("\n")).toMatch(/^Providers: [^]*^Rules: .* and \d+ more\n^Notes[^]*^Next: /m);
});

it("wraps text, but keeps a flag whole on a line of its own", async () => {
  const name = `1${"x".repeat(60)}`;
  const lines = await linesFor(legacy({ [`null_resource.${name}`]: entry() }), "--check");
  expect(lines.filter((line) => line.length > 80)).toEqual([
    `    --rename null_resource.${name}=null_resource._${name}`,
  ]);
});
