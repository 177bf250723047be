import { expect, it } from "vitest";
import { CODES } from "../../src/diagnostics/codes.js";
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
      rules.map((rule) => ({ kind: "rule", type: "aws_eip", ...rule })),
      [],
      1,
    ),
  ).toEqual(["Rules: stamp (1, needs provider 5.0.0), twice (2), once (1)"]);
});

it.each([
  ["aws_dynamodb_table", ["0.1.0"], "(1)"],
  ["aws_instance", ["2.7.0"], "(1)"],
  ["aws_instance", ["2.8.0"], "(1, needs provider 2.8.0)"],
  ["azurerm_container_registry", ["0.3.0"], "(1)"],
  ["google_compute_instance", ["1.0.1"], "(1)"],
  ["azuread_application_password", ["0.10.0"], "(1, needs provider 0.10.0)"],
  ["azurerm_subnet", ["1.0.0", "2.9.0", "2.50.0", undefined, "2.10.0"], "(5, needs provider 2.50.0)"],
])("names a release only if it rules out one that Terraform can load: %s %j", (type, releases, shown) => {
  const changes = releases.map((needsRelease) => ({ kind: "rule", id: "a", type, needsRelease }));
  expect(formatRoutine(changes, [], 1)).toEqual([`Rules: a ${shown}`]);
});

it("keeps a name on one line with its version or its count", () => {
  const changes = [
    { kind: "source-added", source: "acme/a", version: "1.0.0" },
    { kind: "source-added", source: "acme/b", version: null },
    { kind: "rule", id: "a-first-rule" },
    { kind: "rule", id: "the-next" },
  ];
  expect(formatRoutine(changes, [], 8, 33)).toEqual([
    "Providers: acme/a 1.0.0,",
    "  acme/b latest",
    "Rules: a-first-rule (1),",
    "  the-next (1)",
  ]);
});

it.each([
  ["outdated", "1.x", false, "--verify"],
  ["outdated", "1.x", true, "--write"],
  ["outdated", "0.12", false, "--write"],
  ["upgraded", "1.x", true, "-refresh-only"],
  ["upgraded", "1.x", false, "init -reconfigure"],
  ["restored", "0.12", false, "init -reconfigure"],
  ["upgraded", "0.12", false, "--target 1.x"],
  ["restored", "0.12", false, "old Terraform"],
  ["failed", "1.x", true, "errors"],
])("follows %s at %s (verified: %s) with %s", (status, target, verify, word) => {
  expect(describeNextStep(reportOf({ status }), { target, verify })).toContain(word);
});

it("speaks of placeholders only where a snippet has one", () => {
  const remedy = (line) => CODES["rule-needs-configuration"].describe("a", "b", undefined, [line])[1];
  expect(remedy('name = "<its name>"')).toContain("placeholders");
  expect(remedy("# remove key_algorithm")).not.toContain("placeholders");
});

it("escapes control characters in a snippet", () => {
  const todo = [
    { kind: "follow-rule", type: "a_b", text: "Edit.", snippet: "\u001b[2J", addresses: ["a_b.c"] },
  ];
  expect(formatMarkdown(reportOf({ status: "outdated", todo }))).toContain("\\u001b[2J");
});
