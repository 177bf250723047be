import { describe, expect, it } from "vitest";
import { explainStep } from "../../src/verify/failures.js";
import { parsePlan } from "../../src/verify/plan.js";
import { relocate } from "../../src/verify/relocate.js";
import { convert, entry, legacy, MODERN } from "../support/states.js";
import { findings, historyOf, planned, planText, SECRET } from "./plans.js";

const messages = (...args) => findings(...args).map(({ message }) => message);
const replaced = (paths, change = {}, address = "a_b.c") =>
  planned(address, "delete,create", { replace_paths: paths, ...change });

function historyAfter(resources, options = {}) {
  const result = convert(legacy(resources), { ...MODERN, ...options });
  return historyOf(result, result.text);
}

describe("a plan's actions", () => {
  it.each([
    ["create", {}, "verify-create", "error"],
    ["delete", {}, "verify-destroy", "error"],
    ["delete,create", {}, "verify-replace", "error"],
    ["create,delete", {}, "verify-replace", "error"],
    ["forget", {}, "verify-forget", "error"],
    ["forget", { deposed: "00000001" }, "verify-forget", "error"],
    ["create,forget", { action_reason: "replace_because_tainted" }, "verify-forget", "error"],
    ["forget,create", {}, "verify-forget", "error"],
    ["vanish", {}, "verify-unreadable-plan", "error"],
    ["delete", { deposed: "00000001" }, "verify-expected", "note"],
    ["create,delete", { action_reason: "replace_because_tainted" }, "verify-expected", "note"],
    ["update", {}, "verify-update", "note"],
  ])("takes %s with %o for %s", (actions, fields, code, severity) => {
    expect(findings([planned("a_b.c[0]", actions, {}, fields)])).toMatchObject([
      { code, severity, address: "a_b.c[0]" },
    ]);
  });

  it("says nothing of data sources, or of objects that stay", () => {
    const data = (actions) => planned("data.a_b.c", actions, {}, { mode: "data" });
    expect(findings([planned("a_b.c", "no-op"), data("read"), data("delete")])).toEqual([]);
  });

  it("fails an object that a refresh drops with no action", () => {
    const deposed = planned("a_b.stays", "delete", {}, { deposed: "00000001" });
    const fields = {
      resource_drift: [planned("a_b.gone", "delete"), planned("a_b.drifted", "update"), deposed],
    };
    expect(findings([planned("a_b.gone", "no-op")], { fields })).toMatchObject([
      { code: "verify-forget", address: "a_b.gone" },
    ]);
  });

  it.each([
    { complete: false },
    { errored: true },
    { format_version: "2.0" },
    { planned_values: undefined },
    { resource_changes: [{}] },
  ])("doesn't trust a plan with %o", (fields) => {
    expect(parsePlan(planText([], { complete: true, errored: false }))).toBeDefined();
    expect(parsePlan(planText([], fields))).toBeUndefined();
  });
});

describe("values", () => {
  const types = {
    disk: ["list", ["object", { size: "number", tags: ["map", "string"] }]],
    sites: ["map", ["object", { url: "string" }]],
    any: "dynamic",
  };
  const paths = [
    ["disk", 0, "size"],
    ["disk", { size: SECRET }, "tags", SECRET],
    ["sites", SECRET, "url"],
    ["any", SECRET],
    ["disk", 0, SECRET],
  ];

  it("names a nested attribute only where the schema has that name", () => {
    expect(messages([replaced(paths)], { types })[0]).toContain(
      "because of any, disk, disk.size, disk.tags, sites.url.",
    );
    expect(messages([replaced(paths)])[0]).toContain("because of any, disk, sites.");
  });

  it("lists the attributes of an update, and no key", () => {
    const change = {
      before: { id: "1", tags: { a: "1" }, gone: null },
      after: { id: "1", tags: { [SECRET]: SECRET } },
    };
    expect(messages([planned("a_b.c", "update", change)])[0]).toContain("in place: tags.");
  });

  it("hides the keys of for_each", () => {
    const [{ address }] = findings([
      planned("a_b.c", "create", {}, { address: `module.m["${SECRET}"].a_b.c["\\"]${SECRET}"]` }),
    ]);
    expect(address).toBe("module.m[*].a_b.c[*]");
  });
});

describe("causes", () => {
  it("pairs a destroy with the likeliest create", () => {
    const changes = [
      planned("a_b.x", "delete"),
      planned("a_b.other", "create"),
      planned("module.m.a_b.x", "create"),
    ];
    // No --rename leads into another module.
    expect(messages(changes)[0]).toMatch(/renamed to module\.m\.a_b\.x\. If so, add a moved block\.$/);
  });

  it.each([
    [[], "a_b.x", "a_b.y", ", or use --rename a_b.x=a_b.y"],
    [[["renamed", "a_b.1st", "a_b._1st"]], "a_b._1st", "a_b.first", ", or use --rename a_b.1st=a_b.first"],
    [[["retyped", "a_a.x", "a_b.x"]], "a_b.x", "a_b.y", ""],
  ])("suggests only a --rename that the input has a name for, after %j", (moves, old, next, advice) => {
    const history = historyOf({ changes: moves.map(([kind, from, to]) => ({ kind, from, to })) });
    const said = messages([planned(old, "delete"), planned(next, "create")], { history });
    expect(said.join("\n").match(/add a moved block.*/)?.[0]).toBe(`add a moved block${advice}.`);
  });

  it("doesn't choose among several", () => {
    const [message] = messages([
      planned("a_b.x", "delete"),
      planned("a_b.y", "create"),
      planned("a_b.z", "create"),
    ]);
    expect(message).toContain("would also create a_b.y, a_b.z.");
  });

  it("sees no rename in a lower count, or in another type", () => {
    const changes = [
      planned("a_b.x[1]", "delete", {}, { action_reason: "delete_because_count_index" }),
      planned("a_b.y", "create"),
      planned("a_c.y", "delete"),
    ];
    expect(messages(changes)[0]).toContain("past the block's count");
    expect(messages(changes).join()).not.toMatch(/rename|retype/);
  });

  it("suggests the move to a type that a rule leads to", () => {
    const changes = [
      planned("github_branch_protection.x", "delete"),
      planned("github_branch_protection_v3.x", "create"),
    ];
    expect(messages(changes)[0]).toContain("--retype github_branch_protection=github_branch_protection_v3");
  });

  it("blames the configuration when it hasn't followed a rename", () => {
    const history = historyAfter(
      { "null_resource.old": entry() },
      { renames: { "null_resource.old": "null_resource.new" } },
    );
    const both = messages(
      [planned("null_resource.new", "delete"), planned("null_resource.old[0]", "create")],
      { history },
    );
    expect(both).toEqual(
      Array(2).fill(expect.stringContaining("The upgrade moved null_resource.old to null_resource.new")),
    );
  });

  it("gives the checklist's advice for the forcing attribute alone", () => {
    const item = (argument) => ({
      kind: "keep-old-default",
      argument,
      text: `Write out ${argument}.`,
      addresses: ["a_b.c"],
    });
    const history = historyOf({ todo: [item("disk.size"), item("zone")] });
    expect(messages([replaced([["disk", 0]], {}, "a_b.c[2]")], { history })[0]).toMatch(
      /disk\. Write out disk\.size\.$/,
    );
  });

  it("tells a default from an argument, and both from an unknown value", () => {
    const module = { resources: [{ address: "a_b.c", expressions: { set: {} } }] };
    const fields = { configuration: { root_module: { module_calls: { m: { module } } } } };
    const causeOf = (name, change) =>
      messages([replaced([[name]], change, "module.m[0].a_b.c")], { fields })[0];
    expect(causeOf("unset")).toContain("doesn't set unset");
    expect(causeOf("set")).toContain("the value in the configuration");
    expect(causeOf("dynamic", { after: { dynamic: [{}] } })).toContain("the value in the configuration");
    expect(causeOf("set", { after_unknown: { set: { key: true } } })).toContain("only known after the apply");
  });

  it("notices a provider of the same name from another source", () => {
    const history = historyAfter({ "acme_thing.a": entry() }, { providerSources: { acme: "vendor/acme" } });
    const causeWith = (provider) =>
      messages([{ ...replaced([], {}, "acme_thing.a"), provider_name: provider }], { history })[0];
    expect(causeWith("registry.terraform.io/hashicorp/acme")).toContain(
      "The state has the provider vendor/acme",
    );
    expect(causeWith("registry.opentofu.org/vendor/acme")).not.toContain("The state has the provider");
  });
});

describe("a failed plan", () => {
  const explain = (errors, history = historyOf()) => {
    const lines = errors.map((error) =>
      JSON.stringify({ diagnostic: { severity: "error", detail: SECRET, ...error } }),
    );
    const failure = {
      step: "plan",
      status: 1,
      stdout: Buffer.from(lines.join("\n")),
      stderr: Buffer.alloc(0),
    };
    const diagnostics = explainStep(failure, history, (path) => path === "main.tf");
    expect(JSON.stringify(diagnostics)).not.toContain(SECRET);
    return diagnostics;
  };

  it("gives only places that are addresses or files, each once", () => {
    const at = (filename) => ({ summary: SECRET, range: { filename, start: { line: 3 } } });
    const errors = [
      at("main.tf"),
      at("main.tf"),
      at(SECRET),
      { summary: "", address: `a_b.c["${SECRET}"]` },
      { summary: "", address: `a ${SECRET}` },
    ];
    expect(explain(errors).map(({ address }) => address)).toEqual(["main.tf:3", "", "a_b.c[*]"]);
  });

  it("is an error even with no message", () => {
    expect(explain([{ severity: "warning", summary: "" }])).toMatchObject([
      { code: "verify-failed", severity: "error" },
    ]);
  });

  it("gives the way on for a type that is gone", () => {
    const history = historyAfter({ "aws_simpledb_domain.a": entry() });
    const [{ address, message }] = explain(
      [{ summary: "no schema available for aws_simpledb_domain.a while reading state" }],
      history,
    );
    expect(address).toBe("aws_simpledb_domain.a");
    expect(message).toContain("terraform state rm");
  });

  it("names a skipped rule for the type that failed", () => {
    const history = historyOf({ skippedRules: ["random-old-schema", "tls-certificates"] });
    const [{ message }] = explain(
      [{ summary: "Unable to Upgrade Resource State", address: "random_string.a" }],
      history,
    );
    expect(message.match(/--skip-rule [\w-]+/g)).toEqual(["--skip-rule random-old-schema"]);
  });
});

it("moves only those paths into the copy that the plan asks for", () => {
  const state = String.raw`{"a": "cd /app \u0026\u0026 ls", "b": "/app/literal", "c": "/app/old"}`;
  const plan = (after) => parsePlan(planText([planned("a_b.c", "update", { after })]));
  const after = { a: ["cd /copy/app && ls"], b: "/app/literal", c: "/copy/app/new" };
  expect(JSON.parse(relocate(state, plan(after), "/copy"))).toEqual({
    a: after.a[0],
    b: "/app/literal",
    c: "/app/old",
  });
  expect(relocate(state, plan({ c: after.c }), "/copy")).toBeUndefined();
});
