import { expect, it } from "vitest";
import { formatMarkdown } from "../../src/report/markdown.js";
import { formatRoutine } from "../../src/report/routine.js";
import { describeNextStep } from "../../src/report/status.js";
import { wrap } from "../../src/report/wrap.js";

const reportOf = (file) => ({
  files: [{ path: "a.tfstate", diagnostics: [], todo: [], ...file }],
  diagnostics: [],
});

it("wraps between words, but not inside a command", () => {
  expect(wrap("Then run `terraform init -reconfigure` there.", 20)).toEqual([
    "Then run",
    "  `terraform init -reconfigure`",
    "  there.",
  ]);
});

it("names first the rules that rule out an older provider, then the most used", () => {
  const rules = [{ id: "once" }, { id: "twice" }, { id: "twice" }, { id: "stamp", needsRelease: "5.0.0" }];
  expect(
    formatRoutine(
      rules.map((rule) => ({ kind: "rule", ...rule })),
      [],
      1,
    ),
  ).toEqual(["Rules: stamp (1, needs 5.0.0), twice (2), once (1)"]);
});

it.each([
  ["outdated", "1.x", false, "--verify"],
  ["outdated", "1.x", true, "--write"],
  ["outdated", "0.12", false, "--write"],
  ["upgraded", "1.x", true, "-refresh-only"],
  ["upgraded", "0.12", false, "--target 1.x"],
  ["restored", "0.12", false, "old Terraform"],
  ["failed", "1.x", true, "errors"],
])("follows %s at %s (verified: %s) with %s", (status, target, verify, word) => {
  expect(describeNextStep(reportOf({ status }), { target, verify })).toContain(word);
});

it("escapes control characters in a snippet", () => {
  const todo = [
    { kind: "follow-rule", type: "a_b", text: "Edit.", snippet: "\u001b[2J", addresses: ["a_b.c"] },
  ];
  expect(formatMarkdown(reportOf({ status: "outdated", todo }))).toContain("\\u001b[2J");
});
