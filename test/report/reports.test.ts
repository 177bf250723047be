import { expect, it } from "vitest";
import { workspace } from "../support/command.js";
import { dependingOn, entry, legacy } from "../support/states.js";

const times = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, number) => make(number)));
const report = (format, files, ...args) =>
  workspace(files).run(["--report", format, ...(args.length ? args : ["--check"]), "."]).stdout;

it("folds one message across states, with a count", () => {
  const lines = report(
    "text",
    times(30, (number) => [`${number}.tfstate`, legacy({ "aws_eip.a": dependingOn("x") })]),
  ).split("\n");
  expect(lines.filter((line) => line.startsWith("warning"))).toEqual([
    expect.stringContaining("warning[dependency-dropped] 30 times: "),
  ]);
  expect(lines.slice(-4)).toEqual([
    "  and 20 more",
    "30 files: 30 outdated",
    expect.stringMatching(/^Next: .*--write/),
    "",
  ]);
});

it("cuts a long run of similar warnings short, but never one of names to fix", () => {
  const text = report("text", {
    "a.tfstate": legacy(times(50, (number) => [`aws_eip.${number}`, dependingOn(`x${number}`)])),
  });
  expect(text).toContain("warning[dependency-dropped]: 40 more like these");
  expect(text.match(/--rename/g)).toHaveLength(50);
});

it("gives the documented JSON", () => {
  const summary = { objects: 1, dataObjects: 0, outputs: 0 };
  const name = "\u009b\n.tfstate";
  const text = report(
    "json",
    { [name]: legacy({ "aws_eip.a": dependingOn("x") }), "z.tfstate": "{" },
    "--write",
  );
  expect(text).not.toContain("\u009b");
  expect(JSON.parse(text)).toEqual({
    version: 1,
    files: [
      {
        path: "z.tfstate",
        status: "failed",
        before: null,
        changes: [],
        todo: [],
        after: null,
        backup: null,
        diagnostics: [expect.objectContaining({ code: "truncated-json" })],
      },
      {
        path: name,
        status: "upgraded",
        before: { format: 3, ...summary },
        changes: [
          { kind: "converted", fromFormat: 3 },
          { kind: "dependency-dropped", address: "aws_eip.a", dependency: "x", reason: "invalid" },
        ],
        after: { format: 4, ...summary },
        todo: [],
        backup: expect.stringMatching(/\.backup$/),
        diagnostics: [
          {
            code: "dependency-dropped",
            severity: "warning",
            address: "aws_eip.a",
            message: expect.any(String),
          },
        ],
      },
    ],
    diagnostics: [],
  });
});

it("gives JSON for a run that never started", () => {
  expect(JSON.parse(report("json", {}, "--check", "--drop-data-sources"))).toMatchObject({
    files: [],
    diagnostics: [{ code: "invalid-option" }],
  });
});

it("lets no name or path start a workflow command of its own", () => {
  const files = { "a,b:%0A\n::stop-commands::x.tfstate": legacy({ "aws_eip.\n::error::%0A": entry() }) };
  const file = "file=a%2Cb%3A%250A\\u000a%3A%3Astop-commands%3A%3Ax.tfstate";
  expect(
    report("github", files)
      .split("\n")
      .map((line) => line.split("::", 2).join("::")),
  ).toEqual([
    `::error ${file},title=outdated`,
    `::warning ${file},title=unusable-name`,
    "1 file: 1 outdated",
    "",
  ]);
  expect(report("github", files)).not.toContain("%0A");
  expect(report("text", files)).not.toMatch(/^\s*::/m);
});

it("puts each real failure before the outdated states, as GitHub shows ten errors", () => {
  const files = {
    ...times(12, (number) => [`${number}.tfstate`, legacy()]),
    "y.tfstate": legacy(
      times(12, (number) => [`aws_eip.a${number}`, entry({}, { provider: `provider[${number}` })]),
    ),
    "z.tfstate": "{",
  };
  expect(report("github", files).split("\n").slice(0, 2)).toEqual([
    expect.stringContaining("::error file=y.tfstate,title=invalid-provider"),
    expect.stringContaining("::error file=z.tfstate,title=truncated-json"),
  ]);
});

it("ends with the errors, each failed state and its reason, the totals and the next step", () => {
  const files = {
    "a.tfstate": "{",
    "b.tfstate": legacy({ "null_resource.a": dependingOn("x"), "data.template_file.t": entry() }),
  };
  const lines = report("text", files, "--check", "--target", "1.x").trimEnd().split("\n");
  expect(lines.map((line) => /^\S+/.exec(line)[0])).toEqual([
    "outdated",
    "Providers:",
    "Notes",
    "warning[dependency-dropped]",
    "error[truncated-json]",
    "failed",
    "2",
    "Next:",
  ]);
  expect(lines.at(-3)).toBe("failed   a.tfstate (truncated-json: The JSON is cut off)");
});

it("shows every address and every note under --verbose", () => {
  const files = { "a.tfstate": legacy(times(15, (number) => [`local_file.a${number}`, dependingOn("x")])) };
  const [calm, verbose] = [[], ["--verbose"]].map((more) =>
    report("text", files, "--check", "--target", "1.x", ...more),
  );
  expect(calm).toContain("Rules: local-file-permissions (15)\n");
  expect([calm, verbose].map((text) => text.match(/local_file\.a\d/g).length)).toEqual([10, 30]);
  expect([calm, verbose].map((text) => text.includes("note[provider-source]"))).toEqual([false, true]);
});

it("lists an accepted warning as such, but not when quiet", () => {
  const files = { "a.tfstate": legacy({ "aws_eip.a": dependingOn("x") }) };
  const args = ["--check", "--strict", "--allow", "dependency-dropped"];
  expect(report("text", files, ...args)).toMatch(/^outdated.*\naccepted\[dependency-dropped\]/);
  expect(report("text", files, ...args, "--quiet")).not.toContain("dependency-dropped");
});

it("keeps names text in Markdown", () => {
  const name = "`[a](b)<img>@all";
  const text = report(
    "markdown",
    { [`${name}.tfstate`]: legacy({ [`null_resource.${name}`]: dependingOn(`${name}\n# x`) }) },
    "--check",
    "--target",
    "1.x",
    "--fix-names",
  );
  const outsideCode = text.replace(/^ {6}.*$/gm, "").replace(/`` .*? ``/g, "");
  expect(text).toContain(`\`\` null_resource.${name} \`\` becomes \`null_resource._a_b_img_all\``);
  expect(outsideCode).not.toMatch(/<img>|@all|^# x/m);
});
